import "./link.css";

export { FolderDialog } from "./FolderDialog";
export { LinkStatus } from "./LinkStatus";
export { OtherMachine } from "./OtherMachine";
