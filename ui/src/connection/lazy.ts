import { lazyFeature } from "../kit";

export const ConnectionStatus = lazyFeature(async () => (await import("./index")).ConnectionStatus);
export const RemoteFolderDialog = lazyFeature(async () => (await import("./index")).RemoteFolderDialog);
export const RemoteHostForm = lazyFeature(async () => (await import("./index")).RemoteHostForm);
