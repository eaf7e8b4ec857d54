import { lazyFeature } from "../kit";

export const UsagePage = lazyFeature(async () => (await import("./index")).UsagePage);
export const SessionCost = lazyFeature(async () => (await import("./index")).SessionCost);
