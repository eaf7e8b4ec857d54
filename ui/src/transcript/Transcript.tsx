import { ArrowDown, FlaskConical, MessageSquare } from "lucide-react";
import { useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import { Virtualizer, type VirtualizerHandle } from "virtua";
import { onEvent, type Session } from "../backend";
import { onSent } from "../composer/messageSent";
import { useText } from "../i18n";
import { AfterPaint, Button, Empty, ProblemView, useBackendQuery } from "../kit";
import { focusComposer, tell, useAllSteps, useApp, useLayout } from "../state";
import { indexOfHit } from "./EntryView";
import { type Feed, useFeed } from "./feed";
import { Find } from "./Find";
import { type LoadedEntries, MAX_ENTRIES } from "./loadedEntries";
import { rowsOf } from "./rows";
import { RowView } from "./RowView";
import { useStickToBottom } from "./useStickToBottom";
import "./transcript.css";

export function Transcript({ session }: { session: Session }) {
  const jump = useJump(session.id);
  const area = useRef<HTMLDivElement>(null);
  const finding = useLayout(({ finding }) => finding?.session === session.id && finding);
  const { feed, loaded, round, target, shifted, problem } = useFeed(session.id, null, jump);
  useEffect(() => {
    return onEvent(
      (event) =>
        event.kind === "sessions_changed" &&
        feed.store.getState().loaded?.moreAfter === false &&
        feed.later(true),
    );
  }, [feed]);
  return (
    <div ref={area} className="transcript">
      {finding && <Find session={session.id} request={finding} area={area} />}
      <ProblemView problem={problem} onRetry={() => feed.open()} />
      {loaded?.entries.length === 0 && <Welcome session={session} />}
      {loaded && loaded.entries.length > 0 && (
        <AfterPaint>
          <Entries key={round} {...{ session, feed, loaded, target, shifted }} />
        </AfterPaint>
      )}
    </div>
  );
}

/** Of two sessions side by side, a jump is meant for the selected one, and the other keeps its place. */
function useJump(session: string) {
  const asked = useApp((app) => (app.selected === session ? app.jump : null));
  const [jump, setJump] = useState(asked);
  if (asked && asked !== jump) setJump(asked);
  return jump;
}

interface EntriesProps {
  session: Session;
  feed: Feed;
  loaded: LoadedEntries;
  target?: number;
  shifted: boolean;
}

/** How near an edge, in pixels, the next page is loaded. */
const PRELOAD_DISTANCE_PX = 600;
const FEW_ROWS = 30;

function Entries({ session, feed, loaded, target, shifted }: EntriesProps) {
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
  const hit = target === undefined ? undefined : { holder: entries[holder]?.seq ?? 0, target };

  const showHit = useEffectEvent(
    () => hitRow >= 0 && list.current?.scrollToIndex(hitRow, { align: "center" }),
  );
  useEffect(() => void showHit(), []);
  useEffect(() => void (following && moreAfter && feed.open()), [following, moreAfter, feed]);
  useEffect(() => {
    if (!following) return onSent(session.id, () => feed.open());
  }, [following, feed, session.id]);

  const loadAhead = () => {
    if (!list.current) return;
    const { scrollOffset, scrollSize, viewportSize } = list.current;
    if (scrollOffset < PRELOAD_DISTANCE_PX && loaded.moreBefore) feed.earlier();
    else if (scrollSize - scrollOffset - viewportSize < PRELOAD_DISTANCE_PX) feed.later();
  };
  // Folded runs can leave too few rows to scroll.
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
          onScroll={loadAhead}
          onScrollEnd={trim}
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

function Welcome({ session }: { session: Session }) {
  const t = useText();
  if (!session.rehearsal) {
    return (
      <Empty icon={MessageSquare} title={t("transcript-welcome")}>
        <p className="transcript-folder mono">{session.folder}</p>
        <p>{t("transcript-welcome-hint")}</p>
      </Empty>
    );
  }
  const fault = session.rehearsal;
  return (
    <Empty icon={FlaskConical} title={t("transcript-rehearsal", { gateway: t("start-fault", { fault }) })}>
      <p>{t("start-fault-effect", { fault })}</p>
      <p>{t("transcript-rehearsal-hint")}</p>
      <Button
        variant="primary"
        onClick={() =>
          void tell(session.id, { kind: "send", text: t("transcript-suggestion"), images: [] }).then(
            focusComposer,
          )
        }
      >
        {t("transcript-send-suggestion", { prompt: t("transcript-suggestion") })}
      </Button>
    </Empty>
  );
}
