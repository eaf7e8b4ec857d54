import { type FocusEvent, type KeyboardEvent, type MouseEvent, useEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { entersText, isEditable, isHeld, onModalClosed, STRAY_KEY_MS } from "../kit";

/** Returns whether the waiting time is over, and a function that starts it again. */
function useWaitingTime() {
  const [started, setStarted] = useState(0);
  const [finished, setFinished] = useState(-1);
  useEffect(() => {
    const timer = setTimeout(() => setFinished(started), STRAY_KEY_MS);
    return () => clearTimeout(timer);
  }, [started]);
  const [restart] = useState(() => () => setStarted((count) => count + 1));
  return [finished === started, restart] as const;
}

/**
 * Keeps a key or a click that was meant for something else from answering an ask. Both count only once the ask has
 * been in sight for a moment, which starts again when a dialog above it closes. Keys also wait after the ask gets the
 * focus and after other typing, and never count while held down.
 */
export function useInputGuard() {
  const [takesClicks, delayClicks] = useWaitingTime();
  const [takesKeys, delayKeys] = useWaitingTime();
  const pressedEarly = useRef(false);
  // React reports no focus event when a closing dialog gives the focus back.
  useEffect(() => {
    return onModalClosed(() =>
      flushSync(() => {
        delayClicks();
        delayKeys();
      }),
    );
  }, [delayClicks, delayKeys]);

  const takes = (event: globalThis.KeyboardEvent) => takesKeys && !isHeld(event);
  const props = {
    "data-armed": takesKeys && takesClicks,
    onFocus: (event: FocusEvent) => event.currentTarget.contains(event.relatedTarget) || delayKeys(),
    onKeyDownCapture(event: KeyboardEvent) {
      if (isEditable(event.target)) return;
      const presses = event.key === "Enter" || event.key === " ";
      if (presses && !takes(event.nativeEvent)) event.preventDefault();
      if (entersText(event.nativeEvent)) delayKeys();
    },
    onMouseDownCapture(event: MouseEvent) {
      pressedEarly.current = !takesClicks;
      // The focus stays where it is, or the next Enter would press the button that was hit by mistake.
      if (!takesClicks) event.preventDefault();
    },
    onClickCapture(event: MouseEvent) {
      if (takesClicks && !(pressedEarly.current && event.detail > 0)) return;
      event.preventDefault();
      event.stopPropagation();
    },
  };
  return { takes, props };
}
