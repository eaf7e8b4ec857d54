import { create } from "zustand";
import { showSession } from "./app";

export const useDrafts = create<Record<string, string>>(() => ({}));

/** Adds a paragraph to a session's draft, and shows it. */
export function appendToDraft(session: string, text: string) {
  useDrafts.setState((drafts) => ({ [session]: drafts[session] ? `${drafts[session]}\n\n${text}` : text }));
  showSession(session);
}
