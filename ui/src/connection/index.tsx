import "./connection.css";

export { RemoteFolderDialog } from "./RemoteFolderDialog";
export { ConnectionStatus } from "./ConnectionStatus";
export { RemoteHostForm } from "./RemoteHostForm";
