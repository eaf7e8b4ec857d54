import { ArrowDown, FlaskConical, MessageSquare } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { Virtualizer, type VirtualizerHandle } from "virtua";
import { onEvent, type Session } from "../backend";
import { onSent } from "../composer/sent";
import { useText } from "../i18n";
import { AfterPaint, Button, Empty, ProblemView } from "../kit";
import { focusComposer, tell, useApp } from "../state";
import { EntryView, indexOfHit } from "./EntryView";
import type { Excerpt } from "./excerpt";
import { type Feed, useFeed } from "./feed";
import { useFollow } from "./follow";
import "./transcript.css";

export function Transcript({ session }: { session: Session }) {
  const jump = useJump(session.id);
  const { feed, excerpt, round, target, shifted, problem } = useFeed(session.id, null, jump);
  useEffect(() => {
    return onEvent(
      (event) =>
        event.kind === "sessions_changed" &&
        feed.store.getState().excerpt?.moreAfter === false &&
        feed.later(true),
    );
  }, [feed]);
  return (
    <div className="transcript">
      <ProblemView problem={problem} onRetry={() => feed.open()} />
      {excerpt?.entries.length === 0 && <Welcome session={session} />}
      {excerpt && excerpt.entries.length > 0 && (
        <AfterPaint>
          <Entries key={round} {...{ session, feed, excerpt, target, shifted }} />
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
  excerpt: Excerpt;
  target?: number;
  shifted: boolean;
}

/** How near an edge, in pixels, the next page is loaded. */
const AHEAD = 600;

function Entries({ session, feed, excerpt, target, shifted }: EntriesProps) {
  const t = useText();
  const { entries, moreAfter } = excerpt;
  const scroller = useRef<HTMLDivElement>(null);
  const list = useRef<VirtualizerHandle>(null);
  const following = useFollow(scroller, target === undefined, !moreAfter);
  const hit = indexOfHit(entries, target);

  const showHit = useEffectEvent(() => hit >= 0 && list.current?.scrollToIndex(hit, { align: "center" }));
  useEffect(() => void showHit(), []);
  useEffect(() => void (following && moreAfter && feed.open()), [following, moreAfter, feed]);
  useEffect(() => {
    if (!following) return onSent(session.id, () => feed.open());
  }, [following, feed, session.id]);

  const loadAhead = () => {
    if (!list.current) return;
    const { scrollOffset, scrollSize, viewportSize } = list.current;
    if (scrollOffset < AHEAD && excerpt.moreBefore) feed.earlier();
    else if (scrollSize - scrollOffset - viewportSize < AHEAD) feed.later();
  };
  const trim = () => list.current && feed.trim(list.current.findItemIndex(list.current.scrollOffset));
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
          data={entries}
          shift={shifted}
          bufferSize={400}
          onScroll={loadAhead}
          onScrollEnd={trim}
        >
          {(entry, index) => (
            <EntryView
              key={entry.seq}
              session={session.id}
              folder={session.folder}
              entry={entry}
              cut={session.cuts.some(({ from, to }) => from <= entry.seq && entry.seq <= to)}
              hit={index === hit ? target : undefined}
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
