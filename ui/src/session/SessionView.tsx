import { useEffect, useEffectEvent, useRef, useState } from "react";
import { AskCard } from "../asks/AskCard";
import { NoticeBar, NoticeDialog } from "../asks/Notice";
import { Composer } from "../composer/Composer";
import { Queue } from "../composer/Queue";
import { useText } from "../i18n";
import { ErrorBoundary, isEditable, modalIsOpen, Visible } from "../kit";
import { Review } from "../review/lazy";
import { hasContent, useApp, useDraft, useLayout, useSession, useTerminals } from "../state";
import { TerminalPane } from "../terminal/lazy";
import { PathsOf } from "../tools/paths";
import { Transcript } from "../transcript/Transcript";
import { Header } from "./Header";
import { Progress } from "./Progress";
import { SideQuestion } from "./SideQuestion";
import "./session.css";

/** The user is typing in a field other than the composer, or choosing from a menu. */
function busyElsewhere() {
  const focused = document.activeElement;
  return (
    (isEditable(focused) && !focused?.matches("[data-composer]")) || Boolean(focused?.closest("[role=menu]"))
  );
}

export function SessionView({ id }: { id: string }) {
  const t = useText();
  const session = useSession(id);
  const selected = useApp((app) => app.selected === id);
  const { ask, inFront } = useAsk(id, selected);
  const terminal = useTerminals((terminals) => terminals[id]);
  const scope = useLayout((layout) => layout.reviews[id]);
  const statusLine = useApp((app) => app.live.get(id)?.statusLine);
  const notice = ask?.about.kind === "notice" ? ask.about : null;
  const view = useFocus(selected, inFront ? ask?.id : undefined);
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
              {scope ? <Review session={session} scope={scope} /> : <Transcript session={session} />}
            </ErrorBoundary>
            <div className="session-dock">
              <ErrorBoundary>
                <Progress session={id} />
              </ErrorBoundary>
              {ask && !notice && (
                <ErrorBoundary key={ask.id}>
                  <AskCard session={session} ask={ask} />
                </ErrorBoundary>
              )}
              {notice && !inFront && <NoticeBar session={id} />}
              <ErrorBoundary>
                <SideQuestion session={id} />
              </ErrorBoundary>
              <ErrorBoundary>
                <Queue session={id} />
              </ErrorBoundary>
              <ErrorBoundary>
                <Composer session={session} />
              </ErrorBoundary>
              {statusLine && (
                <p className="status-line mono muted" role="note" aria-label={t("session-status-line")}>
                  <Visible text={statusLine} />
                </p>
              )}
            </div>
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

/** The ask that is next, and whether it may take the keyboard: never from a user who is writing. */
function useAsk(session: string, selected: boolean) {
  const ask = useApp((app) => app.live.get(session)?.asks[0]);
  const openedAsk = useApp((app) => app.openedAsk);
  const writing = useDraft(session, (draft) => !draft.loaded || draft.composing || hasContent(draft));
  const [arrival, setArrival] = useState({ ask: ask?.id, busy: false });
  if (arrival.ask !== ask?.id)
    setArrival({ ask: ask?.id, busy: !selected || (!modalIsOpen() && busyElsewhere()) });
  return {
    ask,
    inFront: ask !== undefined && selected && (openedAsk === ask.id || !(writing || arrival.busy)),
  };
}

/** Puts the focus on the ask in front, or else in the composer. */
function useFocus(selected: boolean, askInFront: string | undefined) {
  const view = useRef<HTMLDivElement>(null);
  const requests = useApp((app) => app.focusRequests);
  const focus = useEffectEvent(() => {
    if (modalIsOpen() || !selected) return;
    const target = askInFront ? "[data-ask] [data-autofocus]" : "[data-composer]";
    view.current?.querySelector<HTMLElement>(target)?.focus({ preventScroll: true });
  });
  useEffect(() => {
    focus();
  }, [requests]);
  // The start-up benchmark reads this mark.
  useEffect(() => void performance.mark("composer-ready"), []);
  useEffect(() => void (busyElsewhere() || focus()), [askInFront]);
  return view;
}
