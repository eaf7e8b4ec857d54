import { lazyFeature } from "../kit";

export const Review = lazyFeature(async () => (await import("./index")).Review);
