import { defineText } from "../i18n";

export const useText = defineText({
  en: {
    refresh: "Read the changes again",
    files: (count: number) => (count === 1 ? "1 changed file" : `${count} changed files`),
    more: "More files have changed than are listed. Add generated ones to .gitignore.",
    untrusted: "This folder is not trusted yet",
    untrustedHint: "Holdpoint runs git only in folders that you trust. Send a message, and it will ask.",
    noRepository: "Not a git repository",
    noRepositoryHint: "Run “git init” in this folder to see its changes here.",
    clean: "No uncommitted changes",
    cleanHint: "Files appear here as you or the session change them.",
    change: {
      added: "Added",
      untracked: "New",
      modified: "Modified",
      renamed: "Renamed",
      deleted: "Deleted",
      conflicted: "Conflict",
    },
    renamedFrom: "Was",
    notShown: {
      text: "No lines differ.",
      binary: "This is a binary file.",
      too_large: "This is too large to show. Open it in your editor.",
      unreadable: "This is a repository of its own, or a file that cannot be read.",
    },
    diffOf: (path: string) => `Changes to ${path}`,
    sign: { "+": "added", "-": "removed", " ": "unchanged" },
    noNewline: "No line break at the end",
    showMore: (count: number) => `Show ${count} more lines`,
    commentHint: "Click a line, or press Enter on it, to comment.",
    commentOn: (line: number) => `Comment on line ${line}`,
    addComment: "Add to message",
    cancel: "Cancel",
    place: (path: string, line: number, removed: boolean) =>
      removed ? `${path}, removed line ${line}` : `${path}:${line}`,
    worktree: {
      title: "Remove this worktree?",
      deletes: (branch: string) =>
        `This deletes the folder, with any ignored files in it, and the branch ${branch}. The session goes on in the repository's own checkout.`,
      looking: "Looking for unsaved work…",
      safe: "Everything in it is committed and merged.",
      files: (count: number) =>
        count === 1 ? "1 uncommitted file will be lost:" : `${count} uncommitted files will be lost:`,
      commits: (count: number) =>
        count === 1 ? "1 unmerged commit will be lost:" : `${count} unmerged commits will be lost:`,
      andMore: (count: number) => `and ${count} more`,
      keep: "Keep worktree",
      remove: "Remove worktree",
      discard: "Discard work and remove",
    },
  },
  de: {
    refresh: "Änderungen neu lesen",
    files: (count) => (count === 1 ? "1 geänderte Datei" : `${count} geänderte Dateien`),
    more: "Es haben sich mehr Dateien geändert, als hier stehen. Nimm erzeugte in .gitignore auf.",
    untrusted: "Du vertraust diesem Ordner noch nicht",
    untrustedHint:
      "Holdpoint startet git nur in Ordnern, denen du vertraust. Sende eine Nachricht, dann fragt es dich.",
    noRepository: "Kein Git-Repository",
    noRepositoryHint: "Führe in diesem Ordner „git init“ aus, um seine Änderungen hier zu sehen.",
    clean: "Keine Änderungen seit dem letzten Commit",
    cleanHint: "Dateien erscheinen hier, sobald du oder die Sitzung sie ändern.",
    change: {
      added: "Hinzugefügt",
      untracked: "Neu",
      modified: "Geändert",
      renamed: "Umbenannt",
      deleted: "Gelöscht",
      conflicted: "Konflikt",
    },
    renamedFrom: "Vorher",
    notShown: {
      text: "Keine Zeile unterscheidet sich.",
      binary: "Das ist eine Binärdatei.",
      too_large: "Das ist zu groß zum Anzeigen. Öffne die Datei in deinem Editor.",
      unreadable: "Das ist ein eigenes Repository oder eine Datei, die sich nicht lesen lässt.",
    },
    diffOf: (path) => `Änderungen an ${path}`,
    sign: { "+": "hinzugefügt", "-": "entfernt", " ": "unverändert" },
    noNewline: "Kein Zeilenumbruch am Ende",
    showMore: (count) => `${count} weitere Zeilen zeigen`,
    commentHint: "Klicke auf eine Zeile oder drücke dort Enter, um sie zu kommentieren.",
    commentOn: (line) => `Kommentar zu Zeile ${line}`,
    addComment: "In die Nachricht",
    cancel: "Abbrechen",
    place: (path, line, removed) => (removed ? `${path}, entfernte Zeile ${line}` : `${path}:${line}`),
    worktree: {
      title: "Diesen Worktree entfernen?",
      deletes: (branch) =>
        `Das löscht den Ordner samt ignorierten Dateien und den Branch ${branch}. Die Sitzung läuft im Checkout des Repositorys weiter.`,
      looking: "Suche nach ungesicherter Arbeit…",
      safe: "Alles darin ist committet und gemergt.",
      files: (count) =>
        count === 1 ? "1 Datei ohne Commit geht verloren:" : `${count} Dateien ohne Commit gehen verloren:`,
      commits: (count) =>
        count === 1
          ? "1 nicht gemergter Commit geht verloren:"
          : `${count} nicht gemergte Commits gehen verloren:`,
      andMore: (count) => `und ${count} weitere`,
      keep: "Worktree behalten",
      remove: "Worktree entfernen",
      discard: "Arbeit verwerfen und entfernen",
    },
  },
});
