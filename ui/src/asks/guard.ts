import { type FocusEvent, type KeyboardEvent, useEffect, useState } from "react";
import type { Answer } from "../backend";
import { isEditable, isHeld, isPrintable } from "../kit";
import { tell } from "../state";

const GUARD_MS = 500;

/**
 * Props for an ask's root that keep a key meant for something else from answering it: one that is held down,
 * or that comes just after the ask got the focus or just after other typing.
 */
export function useKeyGuard() {
  const [disturbed, setDisturbed] = useState(0);
  const [settled, setSettled] = useState(-1);
  const armed = settled === disturbed;
  const disturb = () => setDisturbed((count) => count + 1);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(disturbed), GUARD_MS);
    return () => clearTimeout(timer);
  }, [disturbed]);
  return {
    "data-armed": armed,
    onFocus: (event: FocusEvent) => event.currentTarget.contains(event.relatedTarget) || disturb(),
    onKeyDownCapture(event: KeyboardEvent) {
      if (isEditable(event.target) || (event.target instanceof Element && event.target.closest("dialog")))
        return;
      const presses = event.key === "Enter" || event.key === " ";
      if (presses && (!armed || isHeld(event.nativeEvent))) event.preventDefault();
      if (isPrintable(event.nativeEvent)) disturb();
    },
  };
}

/** One answer at a time. The ask stays on screen until the core takes it away. */
export function useAnswer(session: string, ask: string) {
  const [busy, setBusy] = useState(false);
  return (answer: Answer) => {
    if (busy) return;
    setBusy(true);
    void tell(session, { kind: "answer", ask, answer }).then(setBusy);
  };
}
