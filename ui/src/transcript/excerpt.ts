// The stretch of a transcript that is in memory. Its size does not depend on the transcript's.

import type { Entry, Event, Output } from "../backend";

export type Excerpt = Output<"entries">;

/** Past this, new entries stay in the store until the reader comes to them. */
export const MOST_ENTRIES = 600;

/** Applying an event that the excerpt already reflects changes nothing. */
export function withEvent(excerpt: Excerpt, parent: string | null, event: Event): Excerpt {
  const { entries } = excerpt;
  if (event.kind === "delta") {
    const index = entries.findLastIndex(({ seq }) => seq === event.seq);
    const entry = entries[index];
    if (entry?.body.kind !== "assistant" && entry?.body.kind !== "thinking") return excerpt;
    const known = entry.body.text.length - event.offset;
    if (known < 0 || known >= event.text.length) return excerpt;
    const body = { ...entry.body, text: entry.body.text + event.text.slice(known) };
    return { ...excerpt, entries: entries.with(index, { ...entry, body }) };
  }
  if (event.kind !== "entry") return excerpt;
  const { entry } = event;
  const before = entries.findLastIndex(({ seq }) => seq <= entry.seq);
  const isKnown = entries[before]?.seq === entry.seq;
  // A card moves into its subagent when its parent becomes known.
  if (entry.parent !== parent)
    return isKnown ? { ...excerpt, entries: entries.toSpliced(before, 1) } : excerpt;
  if (isKnown) return { ...excerpt, entries: entries.with(before, entry) };
  const atEnd = before === entries.length - 1;
  if ((atEnd && excerpt.moreAfter) || (before < 0 && excerpt.moreBefore)) return excerpt;
  if (atEnd && entries.length >= MOST_ENTRIES) return { ...excerpt, moreAfter: true };
  return { ...excerpt, entries: entries.toSpliced(before + 1, 0, entry) };
}

export const lastSeq = (entries: Entry[]) => entries.at(-1)?.seq ?? 0;
