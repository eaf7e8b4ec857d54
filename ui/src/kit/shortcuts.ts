// The keys of the window's commands. `app/commands.ts` says what each command does.

import { textNow } from "../i18n";
import { MOD } from "./keys";

/** "Mod" is Ctrl, or ⌘ on a Mac. */
export const SHORTCUTS = {
  palette: "Mod+K",
  newSession: "Mod+N",
  nextWaiting: "Mod+J",
  find: "Mod+F",
  search: "Mod+Shift+F",
  previous: "Alt+↑",
  next: "Alt+↓",
  composer: "Mod+L",
  status: "Mod+I",
  changes: "Mod+D",
  terminal: "Ctrl+`",
  sidebar: "Mod+B",
  zoomIn: "Mod++",
  zoomOut: "Mod+-",
  zoomReset: "Mod+0",
  usage: undefined,
  settings: "Mod+,",
  shortcuts: "F1",
};

export type ShortcutName = keyof typeof SHORTCUTS;

/** Spells a command's keys as this system and language name them. */
export const shortcutLabel = (name: ShortcutName) =>
  SHORTCUTS[name]?.replace(/Mod|Ctrl|Shift/g, (key) =>
    textNow()("app-key", { name: key === "Mod" ? MOD : key }),
  );

/** The key is found by its position, because some keyboard layouts have no backtick. */
export const isTerminalKey = (event: KeyboardEvent) => event.ctrlKey && event.code === "Backquote";
