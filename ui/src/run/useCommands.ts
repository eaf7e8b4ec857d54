import { useEffect, useRef } from "react";
import { call, type RepositoryCommand } from "../backend";
import { useBackendQuery } from "../kit";
import { useApp } from "../state";

/** Returns the repository's commands for a session. Their files are read again whenever they may have changed. */
export function useCommands(session: string) {
  const { data, reload } = useBackendQuery(
    "repository_commands",
    { session },
    (event) =>
      event.kind === "commands_changed" ||
      event.kind === "settings_changed" ||
      ((event.kind === "turn_ended" || event.kind === "files_changed") && event.session === session),
  );
  const folder = useApp((app) => app.sessions.get(session)?.folder);
  const loadedFolder = useRef(folder);
  useEffect(() => {
    if (loadedFolder.current !== folder) reload();
    loadedFolder.current = folder;
    addEventListener("focus", reload);
    return () => removeEventListener("focus", reload);
  }, [folder, reload]);
  return data;
}

/** Call this only where the command is on screen. */
export async function acceptShown(session: string, command: RepositoryCommand | null) {
  if (command && !command.accepted) await call("accept_command", { session, version: command.version });
}
