import { type KeyboardEvent, useEffect, useRef } from "react";
import { flushSync } from "react-dom";
import { focusComposerField, isEditable, isHeld, isPrintable, moveFocus } from "../kit";
import { editDraft } from "../state";

/** A digit answers only if no other character follows within this time, because it may begin a sentence. */
const ALONE_MS = 400;

interface Options {
  session: string;
  /** Says whether the ask's guard lets this key count. */
  takes: (event: globalThis.KeyboardEvent) => boolean;
  /** This number leads to the composer's field. */
  refusalKey?: number;
  onRefusal?: () => void;
}

/** Lets a digit press the button that names it in `aria-keyshortcuts`. Returns a handler that says if it took the key. */
export function useNumberKeys({ session, takes, refusalKey, onRefusal }: Options) {
  const pending = useRef<{ digit: string; timer: number }>(null);
  useEffect(() => () => clearTimeout(pending.current?.timer), []);

  return (event: KeyboardEvent<HTMLElement>): boolean => {
    const { key, nativeEvent, currentTarget } = event;
    if (pending.current) {
      const { digit, timer } = pending.current;
      if (key === "Enter" || key === digit) return true;
      if (key === "Shift") return false;
      clearTimeout(timer);
      pending.current = null;
      if (isPrintable(nativeEvent) || key === " ") {
        flushSync(() => editDraft(session, ({ text }) => ({ text: text + digit })));
        focusComposerField();
      }
      return false;
    }
    if (!/^\d$/.test(key) || !isPrintable(nativeEvent) || event.altKey || isEditable(event.target))
      return false;
    if (isHeld(nativeEvent)) return true;
    if (!takes(nativeEvent)) return false;
    if (Number(key) === refusalKey) {
      onRefusal?.();
      focusComposerField();
      return true;
    }
    const button = currentTarget.querySelector<HTMLElement>(`[aria-keyshortcuts="${key}"]`);
    if (!button) return false;
    moveFocus(button);
    const press = () => {
      pending.current = null;
      if (document.activeElement === button) button.click();
    };
    pending.current = { digit: key, timer: window.setTimeout(press, ALONE_MS) };
    return true;
  };
}
