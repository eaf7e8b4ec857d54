import { useEffect, useState } from "react";
import { AskCard } from "../asks/AskCard";
import { NoticeBar, NoticeDialog } from "../asks/Notice";
import { useRescuedAnswers } from "../asks/partialAnswers";
import { RefuseButton } from "../asks/RefuseButton";
import { Composer } from "../composer/Composer";
import { Queue } from "../composer/Queue";
import { useDecision } from "../composer/useDecision";
import { useText } from "../i18n";
import {
  ErrorBoundary,
  isBusyOutsideComposer,
  isPressingKeys,
  modalIsOpen,
  useSessionFocus,
  Visible,
} from "../kit";
import { Review } from "../review/lazy";
import { RunDock } from "../run/lazy";
import { hasContent, useApp, useDraft, useLayout, useSession, useTerminals } from "../state";
import { TerminalPane } from "../terminal/lazy";
import { PathsOf } from "../tools/paths";
import { Transcript } from "../transcript/Transcript";
import { Header } from "./Header";
import { Progress } from "./Progress";
import { SideQuestion } from "./SideQuestion";
import "./session.css";

export function SessionView({ id }: { id: string }) {
  const t = useText();
  const session = useSession(id);
  const selected = useApp((app) => app.selected === id);
  const { ask, inFront } = useAsk(id, selected);
  const decision = useDecision(id);
  const terminal = useTerminals((terminals) => terminals[id]);
  const scope = useLayout((layout) => layout.reviews[id]);
  const statusLine = useApp((app) => app.live.get(id)?.statusLine);
  const notice = ask?.about.kind === "notice" ? ask.about : null;
  const view = useSessionFocus(selected, inFront ? ask?.id : undefined);
  useRescuedAnswers(id);
  // The start-up benchmark reads this mark.
  useEffect(() => void performance.mark("composer-ready"), []);
  const select = () => selected || useApp.setState({ selected: id, jump: null });
  if (!session) return null;
  return (
    <div
      className="session-pane"
      data-pane={id}
      data-selected={selected}
      onFocusCapture={select}
      onMouseDownCapture={select}
    >
      <Header session={session} />
      <PathsOf value={id}>
        <div ref={view} className="session">
          <div className="session-content" inert={notice !== null && inFront}>
            <ErrorBoundary>
              <Transcript session={session} />
            </ErrorBoundary>
            <div className="session-dock">
              <ErrorBoundary>
                <Progress session={id} />
              </ErrorBoundary>
              <RunDock session={id} />
              {notice && !inFront && <NoticeBar session={id} />}
              <ErrorBoundary>
                <SideQuestion session={id} />
              </ErrorBoundary>
              <ErrorBoundary>
                <Queue session={id} />
              </ErrorBoundary>
              <div className="session-input" data-decision={decision?.kind}>
                {ask && !notice && (
                  <ErrorBoundary key={ask.id}>
                    <AskCard session={session} ask={ask} decision={decision} />
                  </ErrorBoundary>
                )}
                <ErrorBoundary>
                  <Composer
                    session={session}
                    decision={decision}
                    refuseButton={decision && <RefuseButton key={decision.ask} decision={decision} />}
                  />
                </ErrorBoundary>
              </div>
              {statusLine && (
                <p className="status-line mono muted" role="note" aria-label={t("session-status-line")}>
                  <Visible text={statusLine} />
                </p>
              )}
            </div>
            {scope && <Review session={session} scope={scope} />}
          </div>
          {ask && notice && inFront && (
            <NoticeDialog key={ask.id} session={session} ask={ask.id} notice={notice} />
          )}
        </div>
      </PathsOf>
      {terminal && <TerminalPane session={id} program={terminal} />}
    </div>
  );
}

/** The next Space or Enter of such a user is meant for the transcript or the review, and would answer an ask. */
const isReadingByKeys = () =>
  isPressingKeys() && Boolean(document.activeElement?.closest(".transcript, .review"));

/** Returns the next ask, and whether it may take the keyboard. It never takes that from a user who is writing. */
function useAsk(session: string, selected: boolean) {
  const ask = useApp((app) => app.live.get(session)?.asks[0]);
  const openedAsk = useApp((app) => app.openedAsk);
  const writing = useDraft(session, (draft) => !draft.loaded || draft.composing || hasContent(draft));
  const hasUnsentText = useDraft(session, (draft) => hasContent(draft) && !draft.sending);
  const [waiting, setWaiting] = useState({ ask: ask?.id, staysBehind: false });
  if (waiting.ask !== ask?.id) {
    setWaiting({
      ask: ask?.id,
      staysBehind: !selected || (!modalIsOpen() && (isBusyOutsideComposer() || isReadingByKeys())),
    });
  } else if (ask && ask.about.kind !== "notice" && hasUnsentText && !waiting.staysBehind) {
    // If the card took the focus when the draft is sent or erased, the next Enter would agree to it.
    setWaiting({ ask: ask.id, staysBehind: true });
  }
  return {
    ask,
    inFront: ask !== undefined && selected && (openedAsk === ask.id || !(writing || waiting.staysBehind)),
  };
}
