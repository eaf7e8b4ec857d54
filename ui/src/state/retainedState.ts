// What the user has half entered outlasts its form, which is unmounted whenever they look elsewhere.

import { useCallback } from "react";
import { create } from "zustand";

const useStore = create<Record<string, unknown>>(() => ({}));

/** Undefined forgets it. */
export function retainState(key: string, value: unknown) {
  const others = Object.entries(useStore.getState()).filter(([other]) => other !== key);
  useStore.setState(Object.fromEntries(value === undefined ? others : [...others, [key, value]]), true);
}

/** As `useState`, but the value belongs to the key. */
export function useRetainedState<Value>(key: string) {
  const value = useStore((kept) => kept[key]) as Value | undefined;
  return [value, useCallback((value: Value | undefined) => retainState(key, value), [key])] as const;
}
