// Remembers what the doctor has found about a session's route while a notice holds its action.

import { useApp } from "./app";
import { retainState, useRetainedState } from "./retainedState";

export function recordDoctorFinding(session: string, eligible: boolean) {
  for (const { id, about } of useApp.getState().live.get(session)?.asks ?? []) {
    if (about.kind === "notice") retainState(`eligible ${id}`, eligible);
  }
}

export const useFoundEligible = (ask: string) => useRetainedState<boolean>(`eligible ${ask}`)[0] ?? false;
