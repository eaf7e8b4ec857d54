// This store says what each session's terminal pane shows.

import { create } from "zustand";
import type { TerminalProgram } from "../backend";
import { startTypeAhead } from "../kit";
import { useApp } from "./app";
import { cancelTypeAhead } from "./openSession";

/** Each request is a new object, so the same program can be asked for twice. */
export const useTerminals = create<Record<string, TerminalProgram | null>>(() => ({}));

export function showTerminal(session: string, program: TerminalProgram = { kind: "shell" }) {
  // The terminal's code may still have to load, and a command must not be typed into the composer meanwhile.
  startTypeAhead();
  useTerminals.setState({ [session]: { ...program } });
}

export function hideTerminal(session: string) {
  useTerminals.setState({ [session]: null });
  cancelTypeAhead();
}

export function toggleTerminal(session = useApp.getState().selected) {
  if (!session) return;
  if (useTerminals.getState()[session]) hideTerminal(session);
  else showTerminal(session);
}
