// What the doctor has found about a session's route while a notice holds its action.

import { useApp } from "./app";
import { keep, useKept } from "./kept";

export function noteFinding(session: string, eligible: boolean) {
  for (const { id, about } of useApp.getState().live.get(session)?.asks ?? []) {
    if (about.kind === "notice") keep(`eligible ${id}`, eligible);
  }
}

export const useFoundEligible = (ask: string) => useKept<boolean>(`eligible ${ask}`)[0] ?? false;
