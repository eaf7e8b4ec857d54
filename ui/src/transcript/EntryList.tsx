import { ArrowDown } from "lucide-react";
import { useEffect, useEffectEvent, useMemo, useRef } from "react";
import { Virtualizer, type VirtualizerHandle } from "virtua";
import type { Session } from "../backend";
import { onSent } from "../composer/messageSent";
import { useText } from "../i18n";
import { Button, focusComposer, useBackendQuery } from "../kit";
import { type ReadingPosition, readingPositions, useAllSteps } from "../state";
import { indexOfHit } from "./EntryView";
import type { Feed } from "./feed";
import { type LoadedEntries, MAX_ENTRIES } from "./loadedEntries";
import { rowsOf } from "./rows";
import { RowView } from "./RowView";
import { useStickToBottom } from "./useStickToBottom";

interface Props {
  session: Session;
  feed: Feed;
  loaded: LoadedEntries;
  target?: number;
  shifted: boolean;
  /** If this is set, `target` is where the user was reading, and is not marked as a search hit. */
  resumeAt: ReadingPosition | null;
}

/** The next page is loaded when the view comes this near an edge. */
const PRELOAD_DISTANCE_PX = 600;
const FEW_ROWS = 30;

export function EntryList({ session, feed, loaded, target, shifted, resumeAt }: Props) {
  const t = useText();
  const { entries, moreAfter } = loaded;
  const scroller = useRef<HTMLDivElement>(null);
  const list = useRef<VirtualizerHandle>(null);
  const following = useStickToBottom(scroller, target === undefined, !moreAfter);
  const summaries = useBackendQuery(
    "turn_summaries",
    { session: session.id, from: entries[0]?.seq ?? 0 },
    (event) => event.kind === "turn_ended" && event.session === session.id,
  ).latest;
  const folds = !useAllSteps();
  const rows = useMemo(
    () => rowsOf(entries, summaries ?? [], folds, moreAfter),
    [entries, summaries, folds, moreAfter],
  );
  const lastEnd = session.inTurn ? undefined : summaries?.at(-1)?.seq;
  const holder = indexOfHit(entries, target);
  const hitRow = rows.findLastIndex(({ index }) => index <= holder);
  const hit = target === undefined || resumeAt ? undefined : { holder: entries[holder]?.seq ?? 0, target };

  const showHit = useEffectEvent(
    () =>
      hitRow >= 0 &&
      list.current?.scrollToIndex(
        hitRow,
        resumeAt ? { align: "start", offset: resumeAt.offset } : { align: "center" },
      ),
  );
  useEffect(() => void showHit(), []);
  useEffect(() => void (following && moreAfter && feed.open()), [following, moreAfter, feed]);
  useEffect(() => {
    if (!following) return onSent(session.id, () => feed.open());
  }, [following, feed, session.id]);

  const rememberPosition = () => {
    if (following || !list.current) return void readingPositions.delete(session.id);
    const { scrollOffset } = list.current;
    const index = list.current.findItemIndex(scrollOffset);
    const seq = rows[index]?.entries[0].seq;
    if (seq !== undefined)
      readingPositions.set(session.id, { seq, offset: scrollOffset - list.current.getItemOffset(index) });
  };
  useEffect(() => {
    if (following) readingPositions.delete(session.id);
  }, [following, session.id]);

  const onScroll = () => {
    if (!list.current) return;
    rememberPosition();
    const { scrollOffset, scrollSize, viewportSize } = list.current;
    if (scrollOffset < PRELOAD_DISTANCE_PX && loaded.moreBefore) feed.earlier();
    else if (scrollSize - scrollOffset - viewportSize < PRELOAD_DISTANCE_PX) feed.later();
  };
  // Collapsed groups can leave too few rows to scroll, and then no scroll event would load more.
  useEffect(() => {
    if (rows.length < FEW_ROWS && entries.length < MAX_ENTRIES / 2) feed.earlier();
  }, [rows.length, entries.length, feed]);
  const trim = () =>
    list.current && feed.trim(rows[list.current.findItemIndex(list.current.scrollOffset)]?.index ?? 0);
  return (
    <>
      <div
        ref={scroller}
        className="transcript-scroller"
        role="region"
        aria-label={t("transcript-transcript")}
        tabIndex={0}
      >
        <Virtualizer
          ref={list}
          data={rows}
          shift={shifted}
          bufferSize={400}
          onScroll={onScroll}
          onScrollEnd={() => {
            rememberPosition();
            trim();
          }}
        >
          {(row, index) => (
            <RowView
              key={row.entries[0].seq}
              session={session}
              row={row}
              lastEnd={lastEnd}
              hit={index === hitRow ? hit : undefined}
            />
          )}
        </Virtualizer>
      </div>
      {!following && (
        <Button
          className="transcript-latest"
          small
          icon={ArrowDown}
          onClick={() => {
            feed.open();
            focusComposer();
          }}
        >
          {t("transcript-latest")}
        </Button>
      )}
    </>
  );
}
