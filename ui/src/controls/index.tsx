export { McpDialog } from "./McpDialog";
export { PermissionsDialog } from "./PermissionsDialog";
export { TakeBackDialog } from "./TakeBackDialog";
