export const MOD = navigator.platform.startsWith("Mac") ? "⌘" : "Ctrl";

/** WebKit ends a composition before the keydown of the Enter that ended it, and marks that key with 229. */
export const isComposing = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229;

export const isPrintable = (event: KeyboardEvent) =>
  /^\S$/u.test(event.key) && !event.ctrlKey && !event.metaKey;

const isPaste = ({ key, code, ctrlKey, metaKey, shiftKey }: KeyboardEvent) =>
  // On a layout with no Latin letters, the key is found by its position.
  ((ctrlKey || metaKey) && (/^[!-~]$/.test(key) ? key.toLowerCase() === "v" : code === "KeyV")) ||
  (shiftKey && key === "Insert");

/** The key would put text into a field. */
export const entersText = (event: KeyboardEvent) => isPrintable(event) || isPaste(event);

export const isEditable = (target: EventTarget | null) =>
  target instanceof Element && target.matches("textarea, input:not([type=checkbox], [type=radio])");

// WebKitGTK does not mark every repeat, so a second keydown with no keyup between counts as one too.
const down = new Set<string>();
const repeats = new WeakSet<KeyboardEvent>();
addEventListener(
  "keydown",
  (event) => {
    if (down.has(event.code)) repeats.add(event);
    // The popup of a select swallows the keyup.
    if (!(event.target instanceof HTMLSelectElement)) down.add(event.code);
  },
  true,
);
addEventListener("keyup", (event) => down.delete(event.code), true);
addEventListener("blur", () => down.clear());

export const isHeld = (event: KeyboardEvent) => event.repeat || repeats.has(event);

/** A reader who pages with Space, or steps through files with Enter, presses the key again within this time. */
const NEXT_PRESS_MS = 15_000;
let lastPress = -Infinity;
addEventListener(
  "keydown",
  ({ key, target }) => {
    if ((key === "Enter" || key === " ") && !isEditable(target)) lastPress = performance.now();
  },
  true,
);

/** Says whether the user has lately pressed Enter or Space outside a text field, and so may do it again. */
export const isPressingKeys = () => performance.now() - lastPress < NEXT_PRESS_MS;
