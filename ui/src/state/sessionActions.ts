import {
  Archive,
  Download,
  GitBranch,
  GitFork,
  Pencil,
  Pin,
  ShieldCheck,
  SquareTerminal,
  Trash,
  Undo2,
} from "lucide-react";
import { call, saveText, type Session } from "../backend";
import { textNow } from "../i18n";
import { attempt, copy, type MenuItem, runOperation, toast } from "../kit";
import { useConnection } from "./connection";
import { showDialog } from "./layout";
import { openNewSession } from "./openSession";

export async function exportSession({ id, title }: Session) {
  const name = title.replace(/[^\p{L}\p{N}]+/gu, " ").trim() || textNow()("session-untitled");
  await saveText(`${name}.md`, await call("export_markdown", { session: id }));
}

/** Lists what can be done with a session, for its menus and the palette. */
export function sessionActions(whole: Session): MenuItem[] {
  const { id: session, title, pinned, archived, conversation, forkOf, rehearsal, rewinds, worktree } = whole;
  const t = textNow();
  const { host } = useConnection.getState();
  const copied = host === null ? t("session-terminal-copied") : t("session-terminal-copied-for", { host });
  return [
    { label: t("session-rename"), icon: Pencil, onSelect: () => showDialog({ kind: "rename", session }) },
    {
      label: pinned ? t("session-unpin") : t("session-pin"),
      icon: Pin,
      onSelect: () => void attempt(call("pin_session", { session, pinned: !pinned })),
    },
    {
      label: t("session-fork"),
      icon: GitFork,
      disabled: !conversation && !forkOf,
      onSelect: () =>
        void runOperation(["fork", session], () => openNewSession(call("fork", { session })), title),
    },
    {
      label: t("session-export"),
      icon: Download,
      onSelect: () => void runOperation(["export", session], () => exportSession(whole), title),
    },
    {
      label: t("permissions-title"),
      icon: ShieldCheck,
      onSelect: () => showDialog({ kind: "permissions", session }),
    },
    {
      label: t("session-terminal"),
      icon: SquareTerminal,
      disabled: rehearsal !== null,
      onSelect: () => void copy(call("terminal_command", { session }), copied),
    },
    {
      label: archived ? t("session-unarchive") : t("session-archive"),
      icon: Archive,
      onSelect: () => void attempt(call("archive_session", { session, archived: !archived })),
    },
    ...(rewinds.length > 0
      ? [
          {
            label: t("session-undo-rewind"),
            icon: Undo2,
            onSelect: () =>
              void runOperation(
                ["undo_rewind", session],
                () => call("undo_rewind", { session }).then(() => toast(t("session-rewind-undone"))),
                title,
              ),
          },
        ]
      : []),
    ...(worktree
      ? [
          {
            label: t("session-remove-worktree"),
            icon: GitBranch,
            onSelect: () => showDialog({ kind: "remove_worktree", session }),
          },
        ]
      : []),
    {
      label: t("session-delete"),
      icon: Trash,
      danger: true,
      onSelect: () => showDialog({ kind: "delete", session }),
    },
  ];
}
