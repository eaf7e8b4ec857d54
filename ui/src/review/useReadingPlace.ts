import { useLayoutEffect, useRef, useState } from "react";
import type { VListHandle } from "virtua";
import type { ListRow } from "./listRows";
import { keyOf } from "./notes";

/** Keeps the row at the top of the list in its place while the diffs above it load, grow or shrink. */
export function useReadingPlace(rows: ListRow[], starts: ReadonlyMap<string, number>) {
  const list = useRef<VListHandle>(null);
  /** `start` is where the file's rows began when the place was noted, and `row` counts from there. */
  const place = useRef<{ file: string; start: number; row: number; offset: number }>(null);
  const [topFile, setTopFile] = useState<string>();
  // Until the user scrolls again, the file that they asked for stays at the top, even if the list's end was too near.
  const wanted = useRef<string>(null);

  useLayoutEffect(() => {
    const wantedStart = starts.get(wanted.current ?? "");
    if (wantedStart !== undefined) return void list.current?.scrollToIndex(wantedStart);
    const start = place.current && starts.get(place.current.file);
    if (!place.current || start == null || start === place.current.start) return;
    place.current.start = start;
    list.current?.scrollToIndex(start + place.current.row, { offset: place.current.offset });
  }, [starts]);

  const onScroll = (scrollOffset: number) => {
    const index = list.current?.findItemIndex(scrollOffset) ?? 0;
    const top = rows[index];
    const file = top && top.kind !== "part" && scrollOffset > 0 ? keyOf(top.file) : undefined;
    const start = starts.get(file ?? "") ?? 0;
    const offset = scrollOffset - (list.current?.getItemOffset(index) ?? 0);
    place.current = file === undefined ? null : { file, start, row: index - start, offset };
    setTopFile(wanted.current ?? file);
  };
  const scrollToFile = (file: string) => {
    wanted.current = file;
    setTopFile(file);
    list.current?.scrollToIndex(starts.get(file) ?? 0);
  };
  const release = () => void (wanted.current = null);
  return { list, topFile, onScroll, scrollToFile, release };
}
