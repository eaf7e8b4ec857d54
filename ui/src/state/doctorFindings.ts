// Remembers what the doctor has found about a session's route while a notice holds its action.

import { useApp } from "./app";
import { retainState, useRetainedState } from "./retainedState";

/** The finding also counts for the notices of other sessions behind the same gateway. */
export function recordDoctorFinding(session: string, eligible: boolean) {
  const { live, sessions } = useApp.getState();
  const gateway = sessions.get(session)?.server.gateway;
  for (const other of live.values()) {
    for (const { id, about } of other.asks) {
      if (about.kind !== "notice") continue;
      if (other.session === session || (gateway && about.gateway === gateway))
        retainState(`eligible ${id}`, eligible);
    }
  }
}

export const useFoundEligible = (ask: string) => useRetainedState<boolean>(`eligible ${ask}`)[0] ?? false;
