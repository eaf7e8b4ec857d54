import { lazyFeature } from "../kit";

export const SettingsPage = lazyFeature(async () => (await import("./index")).SettingsPage);
export const ProfilePicker = lazyFeature(async () => (await import("./index")).ProfilePicker);
