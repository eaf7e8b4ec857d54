import { type FocusEvent, type KeyboardEvent, type MouseEvent, useEffect, useRef, useState } from "react";
import { isEditable, isHeld, isPrintable } from "../kit";

const GUARD_MS = 500;

/**
 * Keeps a key or a click that was meant for something else from answering an ask. Clicks count once the ask has
 * been on screen for a moment. Keys wait again after it gets the focus and after other typing, and never count
 * while held down.
 */
export function useInputGuard() {
  const [disturbed, setDisturbed] = useState(0);
  const [settled, setSettled] = useState(-1);
  const [takesClicks, takesKeys] = [settled >= 0, settled === disturbed];
  const pressedEarly = useRef(false);
  const disturb = () => setDisturbed((count) => count + 1);
  useEffect(() => {
    const timer = setTimeout(() => setSettled((settled) => Math.max(settled, 0)), GUARD_MS);
    return () => clearTimeout(timer);
  }, []);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(disturbed), GUARD_MS);
    return () => clearTimeout(timer);
  }, [disturbed]);

  const takes = (event: globalThis.KeyboardEvent) => takesKeys && !isHeld(event);
  const props = {
    "data-armed": takesKeys,
    onFocus: (event: FocusEvent) => event.currentTarget.contains(event.relatedTarget) || disturb(),
    onKeyDownCapture(event: KeyboardEvent) {
      if (isEditable(event.target)) return;
      const presses = event.key === "Enter" || event.key === " ";
      if (presses && !takes(event.nativeEvent)) event.preventDefault();
      if (isPrintable(event.nativeEvent)) disturb();
    },
    onMouseDownCapture(event: MouseEvent) {
      pressedEarly.current = !takesClicks;
      // The focus stays too, or the next Enter would press the button that was hit by mistake.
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
