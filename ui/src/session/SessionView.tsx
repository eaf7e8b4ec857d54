import { Activity, FileDiff, FlaskConical, GitBranch, GitFork } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { TopBar } from "../app/TopBar";
import { AskCard } from "../asks/AskCard";
import { NoticeBar, NoticeDialog } from "../asks/Notice";
import type { Session } from "../backend";
import { Composer } from "../composer/Composer";
import { Queue } from "../composer/Queue";
import { useText } from "../i18n";
import { Badge, Boundary, IconButton, isEditable, Menu, modalIsOpen } from "../kit";
import {
  hasContent,
  projectOf,
  togglePanel,
  useApp,
  useDraft,
  useFolderName,
  useLayout,
  useSession,
} from "../state";
import { Transcript } from "../transcript/Transcript";
import { sessionActions } from "./actions";
import { Progress } from "./Progress";
import "./session.css";

/** The user is typing in a field other than the composer, or choosing from a menu. */
function busyElsewhere() {
  const focused = document.activeElement;
  return (
    (isEditable(focused) && !focused?.matches("[data-composer]")) || Boolean(focused?.closest("[role=menu]"))
  );
}

export function SessionView({ id }: { id: string }) {
  const session = useSession(id);
  const { ask, inFront } = useAsk(id);
  const notice = ask?.about.kind === "notice" ? ask.about : null;
  const view = useFocus(inFront ? ask?.id : undefined);
  if (!session) return null;
  return (
    <>
      <Header session={session} />
      <div ref={view} className="session">
        <div className="session-content" inert={notice !== null && inFront}>
          <Boundary>
            <Transcript session={session} />
          </Boundary>
          <div className="session-dock">
            <Boundary>
              <Progress session={id} />
            </Boundary>
            {ask && !notice && (
              <Boundary key={ask.id}>
                <AskCard session={session} ask={ask} />
              </Boundary>
            )}
            {notice && !inFront && <NoticeBar session={id} />}
            <Boundary>
              <Queue session={id} />
            </Boundary>
            <Boundary>
              <Composer session={session} />
            </Boundary>
          </div>
        </div>
        {ask && notice && inFront && (
          <NoticeDialog key={ask.id} session={session} ask={ask.id} notice={notice} />
        )}
      </div>
    </>
  );
}

/** The ask that is next, and whether it may take the keyboard: never from a user who is writing. */
function useAsk(session: string) {
  const ask = useApp((app) => app.live.get(session)?.asks[0]);
  const reviewing = useApp((app) => app.reviewing);
  const writing = useDraft(session, (draft) => !draft.loaded || draft.composing || hasContent(draft));
  const [arrival, setArrival] = useState({ ask: ask?.id, busy: false });
  if (arrival.ask !== ask?.id) setArrival({ ask: ask?.id, busy: !modalIsOpen() && busyElsewhere() });
  return { ask, inFront: ask !== undefined && (reviewing === ask.id || !(writing || arrival.busy)) };
}

/** Puts the focus on the ask in front, or else in the composer. */
function useFocus(askInFront: string | undefined) {
  const view = useRef<HTMLDivElement>(null);
  const requests = useApp((app) => app.focusRequests);
  const focus = useEffectEvent(() => {
    if (modalIsOpen()) return;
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

function Header({ session }: { session: Session }) {
  const t = useText();
  const panel = useLayout((layout) => layout.panel);
  const folder = useFolderName(projectOf(session));
  const title = session.title || t("session-untitled");
  return (
    <TopBar>
      <h1 className="session-title truncate">{title}</h1>
      {session.rehearsal ? (
        <Badge tone="accent" icon={FlaskConical}>
          {t("session-scripted")}
        </Badge>
      ) : (
        <span className="session-folder muted truncate" title={session.folder}>
          {folder}
        </span>
      )}
      {session.worktree && <Badge icon={GitBranch}>{session.worktree.branch}</Badge>}
      {session.isFork && <Badge icon={GitFork}>{t("session-is-fork")}</Badge>}
      {session.archived && <Badge>{t("session-archived")}</Badge>}
      <span className="grow" />
      <Menu label={t("session-actions-for", { title })} items={sessionActions(session)} />
      <IconButton
        icon={FileDiff}
        label={t("app-command", { name: "changes" })}
        aria-pressed={panel === "changes"}
        onClick={() => togglePanel("changes")}
      />
      <IconButton
        icon={Activity}
        label={t("app-command", { name: "status" })}
        aria-pressed={panel === "status"}
        onClick={() => togglePanel("status")}
      />
    </TopBar>
  );
}
