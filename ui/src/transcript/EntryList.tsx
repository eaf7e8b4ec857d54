import { ArrowDown } from "lucide-react";
import { useEffect, useEffectEvent, useRef } from "react";
import { Virtualizer, type VirtualizerHandle } from "virtua";
import type { Session } from "../backend";
import { onSent } from "../composer/messageSent";
import { useText } from "../i18n";
import { Button, focusComposer, useBackendQuery } from "../kit";
import { type ReadingPosition, readingPositions, useApp } from "../state";
import { indexOfHit } from "./EntryView";
import type { Feed } from "./feed";
import { type LoadedEntries, MAX_ENTRIES } from "./loadedEntries";
import { keyOf } from "./rows";
import { RowView } from "./RowView";
import { useRows } from "./useRows";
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
const FEW_ROWS = 16;

export function EntryList({ session, feed, loaded, target, shifted, resumeAt }: Props) {
  const t = useText();
  const { entries, moreAfter } = loaded;
  const scroller = useRef<HTMLDivElement>(null);
  const list = useRef<VirtualizerHandle>(null);
  const following = useStickToBottom(scroller, target === undefined, !moreAfter, resumeAt !== null);
  const summaries = useBackendQuery(
    "turn_summaries",
    { session: session.id, from: entries[0]?.seq ?? 0 },
    (event) => event.kind === "turn_ended" && event.session === session.id,
  ).latest;
  const isRunning = useApp((app) => (app.live.get(session.id)?.activity.kind ?? "idle") !== "idle");
  const holder = indexOfHit(entries, target);
  const isHit = target !== undefined && !resumeAt;
  const [rows, toggle] = useRows(session.id, loaded, {
    summaries,
    isRunning,
    hit: isHit ? entries[holder]?.seq : undefined,
  });
  const lastEnd = session.inTurn ? undefined : summaries?.at(-1)?.seq;
  // A fold's line has the index of its first step. A hit means the step, and a reading position means the line.
  const firstRowOf = (entry: number) => rows.findIndex(({ index }) => index >= entry);
  const hitRow =
    isHit || holder < 0 ? rows.findLastIndex(({ index }) => index <= holder) : firstRowOf(holder);

  const showHit = useEffectEvent(
    () =>
      hitRow >= 0 &&
      list.current?.scrollToIndex(
        hitRow,
        resumeAt ? { align: "start", offset: resumeAt.offset } : { align: "center" },
      ),
  );
  // Folded steps can leave too few rows to scroll, and then no scroll event would load more.
  const hasRoom = entries.length < MAX_ENTRIES / 2;
  const needsLater = hasRoom && moreAfter && rows.length - hitRow < FEW_ROWS;
  const needsEarlier = hasRoom && loaded.moreBefore && rows.length < FEW_ROWS;
  const isPlaced = useRef(false);
  useEffect(() => {
    if (!isPlaced.current) showHit();
    if (needsLater) feed.later();
    else if (needsEarlier) feed.earlier();
    else isPlaced.current = true;
  }, [needsLater, needsEarlier, entries.length, feed]);
  // The rows that a fold adds later are not added at the start.
  useEffect(() => {
    if (shifted) feed.store.setState({ shifted: false });
  }, [shifted, feed]);
  useEffect(() => void (following && moreAfter && feed.open()), [following, moreAfter, feed]);
  useEffect(() => {
    if (!following) return onSent(session.id, () => feed.open());
  }, [following, feed, session.id]);

  const rememberPosition = () => {
    if (following || !list.current) return void readingPositions.delete(session.id);
    const { scrollOffset } = list.current;
    const top = rows[list.current.findItemIndex(scrollOffset)];
    if (!top) return;
    const offset = scrollOffset - list.current.getItemOffset(firstRowOf(top.index));
    readingPositions.set(session.id, { seq: top.entry.seq, offset });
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
  const trim = () => {
    if (!list.current) return;
    const { scrollOffset, viewportSize } = list.current;
    const first = rows[list.current.findItemIndex(scrollOffset)];
    const below = rows[list.current.findItemIndex(scrollOffset + viewportSize) + 1];
    feed.trim(first?.index ?? 0, below?.index ?? entries.length);
  };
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
              key={keyOf(row)}
              {...{ session, feed, row, lastEnd }}
              hit={isHit && index === hitRow ? target : undefined}
              onToggle={toggle}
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
