import { useRef } from "react";
import { call } from "../backend";
import { attempt } from "../kit";

/** Walks through earlier messages with the arrow keys. It starts only from an empty field, so it loses nothing. */
export function useHistory(session: string, show: (text: string) => void) {
  const walk = useRef({ prompts: [] as string[], at: -1 });

  /** Handles an arrow key, and says whether it did. */
  return (field: HTMLTextAreaElement, step: 1 | -1): boolean => {
    const { value, selectionStart } = field;
    if (value === "" && step === 1) {
      void attempt(call("prompt_history", { session })).then((prompts) => {
        if (!prompts?.[0] || field.value !== "") return;
        walk.current = { prompts, at: 0 };
        show(prompts[0]);
      });
      return true;
    }
    const { prompts, at } = walk.current;
    const linesThatWay = (step === 1 ? value.slice(0, selectionStart) : value.slice(selectionStart)).includes(
      "\n",
    );
    if (value !== prompts[at] || linesThatWay || at + step >= prompts.length) return false;
    walk.current.at += step;
    show(prompts[at + step] ?? "");
    return true;
  };
}
