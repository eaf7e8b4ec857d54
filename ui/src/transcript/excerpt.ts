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
  if (event.kind !== "entry" || event.entry.parent !== parent) return excerpt;
  const index = entries.findLastIndex(({ seq }) => seq === event.entry.seq);
  if (index >= 0) return { ...excerpt, entries: entries.with(index, event.entry) };
  if (excerpt.moreAfter || event.entry.seq < lastSeq(entries)) return excerpt;
  if (entries.length >= MOST_ENTRIES) return { ...excerpt, moreAfter: true };
  return { ...excerpt, entries: [...entries, event.entry] };
}

export const lastSeq = (entries: Entry[]) => entries.at(-1)?.seq ?? 0;
