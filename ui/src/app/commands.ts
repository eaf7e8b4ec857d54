// The palette lists these commands, and the keyboard shortcuts run them.

import { isComposing, isHeld, isTerminalKey, MOD, modalIsOpen, type ShortcutName, SHORTCUTS } from "../kit";
import { stepSession } from "../sidebar/rows";
import {
  closeReviewOrFind,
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

/** Opens the find bar if a transcript is on screen, and otherwise the search page. */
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

/** Esc leaves a page, or closes the review or the find bar, unless a menu or the notice is in front. */
function goBack(event: KeyboardEvent) {
  if (isHeld(event) || document.querySelector("[role=menu], [role=alertdialog]")) return;
  const { page, selected } = useApp.getState();
  if (page) showPage(null);
  else if (selected) closeReviewOrFind(selected);
}

export function onShortcut(event: KeyboardEvent) {
  if (event.defaultPrevented || isComposing(event) || modalIsOpen()) return;
  if (event.key === "Escape") return goBack(event);
  const mod = MOD === "Ctrl" ? event.ctrlKey : event.metaKey;
  const pressed = `${mod ? "Mod+" : ""}${event.altKey ? "Alt+" : ""}${event.shiftKey ? "Shift+" : ""}${ARROWS[event.key] ?? event.key.toUpperCase()}`;
  const command = COMMANDS.find(
    ({ name }) => SHORTCUTS[name] === (isTerminalKey(event) ? "Ctrl+`" : pressed),
  );
  if (!command) return;
  event.preventDefault();
  command.run();
}
