import { lazyFeature } from "../kit";

export const ChangeWorktreeOptions = lazyFeature(async () => (await import("./index")).ChangeWorktreeOptions);
export const EditDiff = lazyFeature(async () => (await import("./index")).EditDiff);
export const RemoveWorktree = lazyFeature(async () => (await import("./index")).RemoveWorktree);
export const WorktreeLosses = lazyFeature(async () => (await import("./index")).WorktreeLosses);
