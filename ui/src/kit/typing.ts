declare global {
  /** The window sets this where it has stopped the web view's own caret from blinking. */
  var caretBlinkMs: number | null | undefined;
}

const BLINKS = 5;
const PAUSE_MS = 800;
let lastInput = -Infinity;
let stopBlinking: (() => void) | undefined;

export const isTyping = () => performance.now() - lastInput < PAUSE_MS;

/** The caret blinks for a few seconds after each key, so a window at rest draws nothing. */
function blink({ target }: Event) {
  stopBlinking?.();
  if (!window.caretBlinkMs || !(target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement))
    return;
  let halves = 0;
  const timer = setInterval(() => {
    target.style.caretColor = ++halves % 2 ? "transparent" : "";
    if (halves === 2 * BLINKS) clearInterval(timer);
  }, window.caretBlinkMs / 2);
  stopBlinking = () => {
    clearInterval(timer);
    target.style.caretColor = "";
  };
}

export function watchTyping() {
  addEventListener("input", () => (lastInput = performance.now()), true);
  addEventListener("keydown", blink, true);
  addEventListener("pointerdown", blink, true);
}
