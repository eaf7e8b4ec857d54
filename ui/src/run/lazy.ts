import { lazyFeature } from "../kit";

export const RunButton = lazyFeature(async () => (await import("./index")).RunButton);
export const RunDock = lazyFeature(async () => (await import("./index")).RunDock);
export const SetupCard = lazyFeature(async () => (await import("./index")).SetupCard);
export const Teardown = lazyFeature(async () => (await import("./index")).Teardown);
