// This store holds the state of the window's connection to its service, which may be on another machine.

import { create } from "zustand";
import { type Link, pickLocalFolder } from "../backend";
import { showDialog } from "./layout";

export const useConnection = create<Link>(() => ({
  host: null,
  state: { kind: "connecting" },
  question: null,
}));

/** Asks for a folder on the machine where the sessions run. Returns null if the user cancelled. */
export function pickFolder(from?: string): Promise<string | null> {
  const { host } = useConnection.getState();
  if (host === null) return pickLocalFolder();
  return new Promise((onPick) => showDialog({ kind: "folder", host, from: from?.trim() || "~", onPick }));
}
