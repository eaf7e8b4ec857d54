import { useRef, useState } from "react";
import { call } from "../backend";
import { attempt, useBackendQuery } from "../kit";
import type { Completion } from "./completion";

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

const MOST_MATCHES = 50;

/** While the search is on, it suggests the earlier messages that hold every word of the field's text. */
export function useHistorySearch(session: string, text: string) {
  const [isOn, setIsOn] = useState(false);
  const { data, loading } = useBackendQuery("prompt_history", isOn ? { session } : null);
  const words = isOn ? text.toLowerCase().split(/\s+/) : [];
  const matches: Completion[] = (data ?? [])
    .filter((prompt) => words.every((word) => prompt.toLowerCase().includes(word)))
    .slice(0, MOST_MATCHES)
    .map((prompt) => ({ label: prompt.slice(0, 200), insert: prompt }));
  return { isOn, setIsOn, matches, loading };
}
