// Comments, viewed marks and the commit message. Each change is stored at once.

import { useEffect } from "react";
import { create } from "zustand";
import { call, type ReviewNotes } from "../backend";
import { attempt } from "../kit";

const NONE: ReviewNotes = { comments: [], viewed: {}, message: "" };
const useStore = create<Record<string, ReviewNotes | undefined>>(() => ({}));
/** By session: the save under way, and whether another must follow it. */
const saves = new Map<string, { again: boolean }>();

/** Loads the notes, and returns false until they have arrived. */
export function useNotesLoaded(session: string) {
  const isLoaded = useStore((all) => all[session] !== undefined);
  useEffect(() => {
    if (!isLoaded)
      void attempt(
        call("review_notes", { session }).then((notes) =>
          useStore.setState((all) => ({ [session]: all[session] ?? notes })),
        ),
      );
  }, [session, isLoaded]);
  return isLoaded;
}

export const notesOf = (session: string) => useStore.getState()[session] ?? NONE;

export const useNotes = <Part>(session: string, pick: (notes: ReviewNotes) => Part) =>
  useStore((all) => pick(all[session] ?? NONE));

export function editNotes(session: string, edit: (notes: ReviewNotes) => Partial<ReviewNotes>) {
  const notes = notesOf(session);
  useStore.setState({ [session]: { ...notes, ...edit(notes) } });
  void save(session);
}

async function save(session: string) {
  const running = saves.get(session);
  if (running) return void (running.again = true);
  const state = { again: true };
  saves.set(session, state);
  while (state.again) {
    state.again = false;
    await attempt(call("set_review_notes", { session, notes: notesOf(session) }));
  }
  saves.delete(session);
}
