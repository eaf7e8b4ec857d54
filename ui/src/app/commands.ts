// The palette lists these commands, and the keyboard shortcuts run them.

import {
  focusComposer,
  isComposing,
  isHeld,
  isTerminalKey,
  MOD,
  modalIsOpen,
  type ShortcutName,
  SHORTCUTS,
} from "../kit";
import { showNthSession, stepSession } from "../sidebar/rows";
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
import { stepZoom, zoomTo } from "./zoom";

export const COMMANDS: { name: ShortcutName; run: () => void }[] = [
  { name: "palette", run: () => showDialog({ kind: "palette" }) },
  { name: "newSession", run: showStartPage },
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
  { name: "zoomIn", run: () => stepZoom(1) },
  { name: "zoomOut", run: () => stepZoom(-1) },
  { name: "zoomReset", run: () => zoomTo(1) },
  { name: "usage", run: () => showPage("usage") },
  { name: "settings", run: () => showPage("settings") },
  { name: "shortcuts", run: () => showDialog({ kind: "shortcuts" }) },
];

function showStartPage() {
  showPage("start");
  focusComposer();
}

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

/** Returns what a key does that switches the session or zooms. A digit is found by its position, for any layout. */
function windowKeyAction(event: KeyboardEvent): (() => void) | undefined {
  const { key, code, ctrlKey, metaKey, shiftKey, altKey } = event;
  if (altKey) return undefined;
  if (ctrlKey && code === "Tab") return modalIsOpen() ? undefined : () => stepSession(shiftKey ? -1 : 1);
  if (!(MOD === "Ctrl" ? ctrlKey : metaKey)) return undefined;
  const digit = /^Digit(\d)$/.exec(code)?.[1];
  if (digit && digit !== "0" && !shiftKey)
    return modalIsOpen() ? undefined : () => showNthSession(Number(digit));
  if (key === "+" || key === "=") return () => stepZoom(1);
  if (key === "-") return () => stepZoom(-1);
  return digit === "0" || key === "0" ? () => zoomTo(1) : undefined;
}

/** This listens before all else, because Tab and the digits also mean something to the composer and to an ask. */
export function onWindowKey(event: KeyboardEvent) {
  const action = isComposing(event) ? undefined : windowKeyAction(event);
  if (!action) return;
  event.preventDefault();
  event.stopPropagation();
  action();
}
