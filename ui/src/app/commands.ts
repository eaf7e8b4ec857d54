// What the palette lists and the shortcuts run.

import { isComposing, isHeld, isTerminalKey, MOD, modalIsOpen, type ShortcutName, SHORTCUTS } from "../kit";
import { stepSession } from "../sidebar/rows";
import {
  showDialog,
  showNextWaiting,
  showPage,
  showReview,
  showSession,
  toggleReview,
  toggleSidebar,
  toggleStatus,
  toggleTerminal,
  useApp,
  useLayout,
} from "../state";

export const COMMANDS: { name: ShortcutName; run: () => void }[] = [
  { name: "palette", run: () => showDialog({ kind: "palette" }) },
  { name: "newSession", run: () => showPage("start") },
  { name: "nextWaiting", run: showNextWaiting },
  { name: "find", run: find },
  { name: "search", run: () => showPage("search") },
  { name: "previous", run: () => stepSession(-1) },
  { name: "next", run: () => stepSession(1) },
  { name: "composer", run: showComposer },
  { name: "status", run: toggleStatus },
  { name: "changes", run: () => toggleReview() },
  { name: "terminal", run: () => toggleTerminal() },
  { name: "sidebar", run: toggleSidebar },
  { name: "usage", run: () => showPage("usage") },
  { name: "settings", run: () => showPage("settings") },
  { name: "shortcuts", run: () => showDialog({ kind: "shortcuts" }) },
];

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

const ARROWS: Record<string, string> = { ArrowUp: "↑", ArrowDown: "↓" };

export function onShortcut(event: KeyboardEvent) {
  if (event.defaultPrevented || isComposing(event) || modalIsOpen()) return;
  if (event.key === "Escape" && useApp.getState().page && !isHeld(event)) return showPage(null);
  const mod = MOD === "Ctrl" ? event.ctrlKey : event.metaKey;
  const pressed = `${mod ? "Mod+" : ""}${event.altKey ? "Alt+" : ""}${event.shiftKey ? "Shift+" : ""}${ARROWS[event.key] ?? event.key.toUpperCase()}`;
  const command = COMMANDS.find(
    ({ name }) => SHORTCUTS[name] === (isTerminalKey(event) ? "Ctrl+`" : pressed),
  );
  if (!command) return;
  event.preventDefault();
  command.run();
}
