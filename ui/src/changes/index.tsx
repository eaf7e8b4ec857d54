import "./changes.css";

export { ChangesPanel } from "./ChangesPanel";
export { EditDiff } from "./EditDiff";
export { RemoveWorktree } from "./RemoveWorktree";
export { WorktreeLosses } from "./WorktreeLosses";
