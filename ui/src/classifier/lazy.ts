import { lazyFeature } from "../kit";

export const ChooseBuiltIn = lazyFeature(async () => (await import("./index")).ChooseBuiltIn);
