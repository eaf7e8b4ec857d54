export { McpDialog } from "./McpDialog";
export { PermissionsDialog } from "./PermissionsDialog";
export { RewindDialog } from "./RewindDialog";
