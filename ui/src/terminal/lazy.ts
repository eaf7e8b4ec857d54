import { lazyFeature } from "../kit";

export const TerminalPane = lazyFeature(async () => (await import("./index")).TerminalPane);
