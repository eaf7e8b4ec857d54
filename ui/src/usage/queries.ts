import { useEffect, useEffectEvent } from "react";
import type { CallName, Event, Input } from "../backend";
import { useBackendQuery } from "../kit";

/** A timer stands still while the computer sleeps, so none is set for longer than this. */
const LONGEST_WAIT = 60_000;

/** A turn of another Holdpoint process arrives as `sessions_changed`. */
export const changesUsage = ({ kind }: Event) =>
  kind === "usage_changed" ||
  kind === "sessions_changed" ||
  kind === "settings_changed" ||
  kind === "removed";

function useNewDay(listener: () => void) {
  const onNewDay = useEffectEvent(listener);
  useEffect(() => {
    let day = new Date().toDateString();
    let timer: ReturnType<typeof setTimeout>;
    const look = () => {
      const now = new Date();
      if (now.toDateString() !== day) onNewDay();
      day = now.toDateString();
      timer = setTimeout(look, Math.min(LONGEST_WAIT, new Date(now).setHours(24, 0, 0, 0) - now.getTime()));
    };
    look();
    return () => clearTimeout(timer);
  }, []);
}

/** Loads figures that depend on the ledger, the limits and what day it is. */
export function useDatedCall<Name extends CallName>(name: Name, input: Input<Name> | null) {
  const loaded = useBackendQuery(name, input, changesUsage);
  useNewDay(loaded.reload);
  return loaded;
}

export const useDailyLimits = (wanted = true) => useDatedCall("daily_limits", wanted ? {} : null);
