// This store holds what the gateway's admin has set up: the managed config and telemetry.

import { create } from "zustand";
import { call, onEvent, type AdminPolicy } from "../backend";

export const useAdminPolicy = create<AdminPolicy>(() => ({ managed: null, telemetry: null }));

export const useBillingForbidden = () => useAdminPolicy(({ managed }) => managed?.billedChecks === "never");

/** Returns a function that says whether the managed config sets a key, or one entry of it. */
export function useIsLocked() {
  const locked = useAdminPolicy(({ managed }) => managed?.locked);
  return (...key: string[]) => locked?.includes(key.join(".")) ?? false;
}

export function followAdminPolicy() {
  // The error is ignored, because the snapshot's problems report a broken file.
  const load = () =>
    call("oversight", {}).then(
      (now) => useAdminPolicy.setState(now),
      () => undefined,
    );
  onEvent(({ kind }) => void ((kind === "settings_changed" || kind === "reconnected") && load()));
  return load();
}
