declare global {
  /** Set by the window where the web view's own caret is kept steady. */
  var caretBlinkMs: number | null | undefined;
}

const BLINKS = 5;

/** The caret blinks for a few seconds after each key, so a window at rest draws nothing. */
export function blinkWhileTyping() {
  const period = window.caretBlinkMs;
  if (!period) return;
  let stop: (() => void) | undefined;
  const blink = ({ target }: Event) => {
    stop?.();
    if (!(target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement)) return;
    let halves = 0;
    const timer = setInterval(() => {
      target.style.caretColor = ++halves % 2 ? "transparent" : "";
      if (halves === 2 * BLINKS) clearInterval(timer);
    }, period / 2);
    stop = () => {
      clearInterval(timer);
      target.style.caretColor = "";
    };
  };
  addEventListener("keydown", blink, true);
  addEventListener("pointerdown", blink, true);
}
