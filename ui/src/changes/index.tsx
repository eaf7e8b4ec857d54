import "./changes.css";

export { EditDiff } from "./EditDiff";
export { RemoveWorktree } from "./RemoveWorktree";
export { WorktreeLosses } from "./WorktreeLosses";
