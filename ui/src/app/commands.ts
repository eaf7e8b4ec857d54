// What the palette lists and the shortcuts run.

import { textNow } from "../i18n";
import { isComposing, isHeld, MOD, modalIsOpen, toast } from "../kit";
import { stepSession } from "../sidebar/rows";
import {
  inboxOf,
  review,
  showDialog,
  showPage,
  showSession,
  toggleReview,
  toggleStatus,
  useLayout,
  showReview,
  toggleSidebar,
  toggleTerminal,
  useApp,
} from "../state";

/** In `keys`, "Mod" is Ctrl, or ⌘ on a Mac. */
const LIST = [
  { name: "palette", keys: "Mod+K", run: () => showDialog({ kind: "palette" }) },
  { name: "newSession", keys: "Mod+N", run: () => showPage("start") },
  { name: "nextWaiting", keys: "Mod+J", run: showNextWaiting },
  { name: "find", keys: "Mod+F", run: find },
  { name: "search", keys: "Mod+Shift+F", run: () => showPage("search") },
  { name: "previous", keys: "Alt+↑", run: () => stepSession(-1) },
  { name: "next", keys: "Alt+↓", run: () => stepSession(1) },
  { name: "composer", keys: "Mod+L", run: showComposer },
  { name: "status", keys: "Mod+I", run: toggleStatus },
  { name: "changes", keys: "Mod+D", run: () => toggleReview() },
  { name: "terminal", keys: "Ctrl+`", run: () => toggleTerminal() },
  { name: "sidebar", keys: "Mod+B", run: toggleSidebar },
  { name: "usage", run: () => showPage("usage") },
  { name: "settings", keys: "Mod+,", run: () => showPage("settings") },
  { name: "shortcuts", keys: "F1", run: () => showDialog({ kind: "shortcuts" }) },
] as const;

type Name = (typeof LIST)[number]["name"];

export const COMMANDS: readonly { name: Name; keys?: string; run: () => void }[] = LIST;

export const keysOf = (name: Name) =>
  COMMANDS.find((command) => command.name === name)?.keys?.replace(/Mod|Ctrl|Shift/g, (key) =>
    textNow()("app-key", { name: key === "Mod" ? MOD : key }),
  );

export function showNextWaiting() {
  const { sessions, live, selected, page } = useApp.getState();
  const inbox = inboxOf(sessions, live);
  const next = inbox[(inbox.findIndex(({ id }) => id === selected && !page) + 1) % inbox.length];
  if (next) review(next.id);
  else toast(textNow()("app-nothing-waits"));
}

/** In the transcript, if one is on screen. */
function find() {
  const { selected, page } = useApp.getState();
  if (!selected || page) return showPage("search");
  showReview(selected, null);
  useLayout.setState({ finding: { session: selected } });
}

function showComposer() {
  const { selected } = useApp.getState();
  if (selected) showSession(selected);
}

/** By its place, because some layouts have no such key. */
export const isTerminalKey = (event: KeyboardEvent) => event.ctrlKey && event.code === "Backquote";

const ARROWS: Record<string, string> = { ArrowUp: "↑", ArrowDown: "↓" };

export function onShortcut(event: KeyboardEvent) {
  if (event.defaultPrevented || isComposing(event) || modalIsOpen()) return;
  if (event.key === "Escape" && useApp.getState().page && !isHeld(event)) return showPage(null);
  const mod = MOD === "Ctrl" ? event.ctrlKey : event.metaKey;
  const pressed = `${mod ? "Mod+" : ""}${event.altKey ? "Alt+" : ""}${event.shiftKey ? "Shift+" : ""}${ARROWS[event.key] ?? event.key.toUpperCase()}`;
  const command = COMMANDS.find(({ keys }) => keys === (isTerminalKey(event) ? "Ctrl+`" : pressed));
  if (!command) return;
  event.preventDefault();
  command.run();
}
