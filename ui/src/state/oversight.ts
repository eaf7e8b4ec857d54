// What the gateway's admin has set up.

import { create } from "zustand";
import { call, onEvent, type Oversight } from "../backend";

export const useOversight = create<Oversight>(() => ({ managed: null, telemetry: null }));

export const useBillingForbidden = () => useOversight(({ managed }) => managed?.billedChecks === "never");

/** Tells whether the managed config sets a key, or one entry of it. */
export function useIsLocked() {
  const locked = useOversight(({ managed }) => managed?.locked);
  return (...key: string[]) => locked?.includes(key.join(".")) ?? false;
}

export function followOversight() {
  // A broken file is among the snapshot's problems.
  const load = () =>
    call("oversight", {}).then(
      (now) => useOversight.setState(now),
      () => undefined,
    );
  onEvent(({ kind }) => void ((kind === "settings_changed" || kind === "reconnected") && load()));
  return load();
}
