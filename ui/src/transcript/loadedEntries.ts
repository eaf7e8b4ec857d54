// Only a part of a transcript is in memory. Its size does not depend on the transcript's length.

import type { Entry, Event, Output } from "../backend";

export type LoadedEntries = Output<"entries">;

/** Past this number, new entries are loaded only when the user scrolls to them. */
export const MAX_ENTRIES = 600;

/** Applies an event to the loaded entries. One that they already reflect changes nothing. */
export function withEvent(loaded: LoadedEntries, parent: string | null, event: Event): LoadedEntries {
  const { entries } = loaded;
  if (event.kind === "delta") {
    const index = entries.findLastIndex(({ seq }) => seq === event.seq);
    const entry = entries[index];
    if (entry?.body.kind !== "assistant" && entry?.body.kind !== "thinking") return loaded;
    const known = entry.body.text.length - event.offset;
    if (known < 0 || known >= event.text.length) return loaded;
    const body = { ...entry.body, text: entry.body.text + event.text.slice(known) };
    return { ...loaded, entries: entries.with(index, { ...entry, body }) };
  }
  if (event.kind !== "entry") return loaded;
  const { entry } = event;
  const before = entries.findLastIndex(({ seq }) => seq <= entry.seq);
  const isKnown = entries[before]?.seq === entry.seq;
  // A card moves into its subagent when its parent becomes known.
  if (entry.parent !== parent) return isKnown ? { ...loaded, entries: entries.toSpliced(before, 1) } : loaded;
  if (isKnown) return { ...loaded, entries: entries.with(before, entry) };
  const atEnd = before === entries.length - 1;
  if ((atEnd && loaded.moreAfter) || (before < 0 && loaded.moreBefore)) return loaded;
  if (atEnd && entries.length >= MAX_ENTRIES) return { ...loaded, moreAfter: true };
  return { ...loaded, entries: entries.toSpliced(before + 1, 0, entry) };
}

export const isOpenCall = ({ body }: Entry) =>
  body.kind === "tool" && ["checking", "waiting", "running"].includes(body.state.is);

export const lastSeq = (entries: Entry[]) => entries.at(-1)?.seq ?? 0;
