import {
  Archive,
  Download,
  GitBranch,
  GitFork,
  Pencil,
  Pin,
  SquareTerminal,
  Trash,
  Undo2,
} from "lucide-react";
import { call, saveText, type Session } from "../backend";
import { attempt, copy, type MenuItem, toast } from "../kit";
import { showDialog, showNew } from "../state";
import { useText } from "./text";

/** What can be done with a session, for its menus and the palette. */
export function sessionActions({
  id: session,
  title,
  pinned,
  archived,
  conversation,
  forkOf,
  rehearsal,
  rewinds,
  worktree,
}: Session): MenuItem[] {
  const t = useText.now();
  const fileName = `${title.replace(/[^\p{L}\p{N}]+/gu, " ").trim() || t.untitled}.md`;
  return [
    { label: t.rename, icon: Pencil, onSelect: () => showDialog({ kind: "rename", session }) },
    {
      label: pinned ? t.unpin : t.pin,
      icon: Pin,
      onSelect: () => void attempt(call("pin_session", { session, pinned: !pinned })),
    },
    {
      label: t.fork,
      icon: GitFork,
      disabled: !conversation && !forkOf,
      onSelect: () => void attempt(call("fork", { session }).then(showNew)),
    },
    {
      label: t.export,
      icon: Download,
      onSelect: () =>
        void attempt(call("export_markdown", { session }).then((text) => saveText(fileName, text))),
    },
    {
      label: t.terminal,
      icon: SquareTerminal,
      disabled: rehearsal !== null,
      onSelect: () => void copy(call("terminal_command", { session }), t.terminalCopied),
    },
    {
      label: archived ? t.unarchive : t.archive,
      icon: Archive,
      onSelect: () => void attempt(call("archive_session", { session, archived: !archived })),
    },
    ...(rewinds.length > 0
      ? [
          {
            label: t.undoRewind,
            icon: Undo2,
            onSelect: () => void attempt(call("undo_rewind", { session }).then(() => toast(t.rewindUndone))),
          },
        ]
      : []),
    ...(worktree
      ? [
          {
            label: t.removeWorktree,
            icon: GitBranch,
            onSelect: () => showDialog({ kind: "remove_worktree", session }),
          },
        ]
      : []),
    { label: t.delete, icon: Trash, danger: true, onSelect: () => showDialog({ kind: "delete", session }) },
  ];
}
