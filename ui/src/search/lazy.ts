import { lazyFeature } from "../kit";

export const SearchPage = lazyFeature(async () => (await import("./index")).SearchPage);
