import "./changes.css";

export { ChangeWorktreeOptions } from "./ChangeWorktreeOptions";
export { EditDiff } from "./EditDiff";
export { RemoveWorktree } from "./RemoveWorktree";
export { WorktreeLosses } from "./WorktreeLosses";
