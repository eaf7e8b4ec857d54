// What each session's terminal pane shows.

import { create } from "zustand";
import type { TerminalProgram } from "../backend";
import { focusComposer, useApp } from "./app";

/** Each request is a new object, so the same program can be asked for twice. */
export const useTerminals = create<Record<string, TerminalProgram | null>>(() => ({}));

export const showTerminal = (session: string, program: TerminalProgram = { kind: "shell" }) =>
  useTerminals.setState({ [session]: { ...program } });

export function hideTerminal(session: string) {
  useTerminals.setState({ [session]: null });
  focusComposer();
}

export function toggleTerminal(session = useApp.getState().selected) {
  if (!session) return;
  if (useTerminals.getState()[session]) hideTerminal(session);
  else showTerminal(session);
}
