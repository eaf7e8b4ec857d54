import { expect, test } from "vitest";
import type { Entry, Event } from "../backend";
import { type LoadedEntries, MAX_ENTRIES, withEvent } from "./loadedEntries";

const entry = (seq: number, text = "", parent: string | null = null): Entry => ({
  seq,
  at: "",
  parent,
  body: { kind: "assistant", text },
});
const excerptOf = (...entries: Entry[]): LoadedEntries => ({ entries, moreBefore: false, moreAfter: false });
const added = (entry: Entry): Event => ({ kind: "entry", session: "s", entry });

test("streamed text is whole, however much of it the loaded page already had", () => {
  const pieces = ["Grü", "ße 😀", " an ", "alle"];
  const deltas = pieces.map((text, index): Event => ({
    kind: "delta",
    session: "s",
    seq: 1,
    text,
    offset: pieces.slice(0, index).join("").length,
  }));
  for (let loaded = 0; loaded <= pieces.length; loaded++) {
    const page = excerptOf(entry(1, pieces.slice(0, loaded).join("")));
    expect(deltas.reduce((page, delta) => withEvent(page, null, delta), page)).toEqual(
      excerptOf(entry(1, pieces.join(""))),
    );
  }
});

test("an entry joins only the list of its own parent, and only where nothing is left out", () => {
  const page = excerptOf(entry(5));
  expect(withEvent(page, null, added(entry(6))).entries).toHaveLength(2);
  expect(withEvent(page, null, added(entry(5, "new"))).entries).toEqual([entry(5, "new")]);
  expect(withEvent(page, null, added(entry(6, "", "toolu_1")))).toBe(page);
  expect(withEvent(page, null, added(entry(5, "", "toolu_1"))).entries).toEqual([]);
  expect(withEvent({ ...page, moreBefore: true }, null, added(entry(2))).entries).toHaveLength(1);
  expect(withEvent({ ...page, moreAfter: true }, null, added(entry(9))).entries).toHaveLength(1);
});

test("a long turn does not grow the loaded past its limit", () => {
  let page = excerptOf();
  for (let seq = 1; seq <= 2 * MAX_ENTRIES; seq++) page = withEvent(page, null, added(entry(seq)));
  expect(page.entries).toHaveLength(MAX_ENTRIES);
  expect(page.moreAfter).toBe(true);
});
