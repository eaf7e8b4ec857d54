import { lazyFeature } from "../kit";

export const RewindDialog = lazyFeature(async () => (await import("./index")).RewindDialog);
export const PermissionsDialog = lazyFeature(async () => (await import("./index")).PermissionsDialog);
export const McpDialog = lazyFeature(async () => (await import("./index")).McpDialog);
