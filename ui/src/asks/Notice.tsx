import { CirclePause, TriangleAlert } from "lucide-react";
import { type KeyboardEvent as ReactKeyboardEvent, useEffect, useEffectEvent } from "react";
import { flushSync } from "react-dom";
import type { Notice, Session } from "../backend";
import { useText } from "../i18n";
import {
  Button,
  Callout,
  focusComposerField,
  isEditable,
  isPrintable,
  modalIsOpen,
  moveFocus,
  shortcutLabel,
  WithCode,
} from "../kit";
import { describeWork, editDraft, showAsk, useApp, useBackgroundWork, useFoundEligible } from "../state";
import { noticeContentOf } from "./noticeContent";
import { NoticeWays } from "./NoticeWays";
import { Remedies } from "./Remedies";
import "./notice.css";
import { RequestedAction } from "./RequestedAction";
import { useAnswer } from "./useAnswer";
import { useInputGuard } from "./useInputGuard";

/** Stands in for the notice while the user is writing. */
export function NoticeBar({ session }: { session: string }) {
  const t = useText();
  return (
    <div className="notice-bar row" role="alert">
      <CirclePause aria-hidden />
      <span className="grow">{t("notice-bar")}</span>
      <Button small title={shortcutLabel("nextWaiting")} onClick={() => showAsk(session)}>
        {t("notice-review")}
      </Button>
    </div>
  );
}

export function NoticeDialog({ session, ask, notice }: { session: Session; ask: string; notice: Notice }) {
  const t = useText();
  const answer = useAnswer(session.id, ask);
  const guard = useInputGuard();
  const eligible = useFoundEligible(ask) && notice.cause.kind !== "restart_needed";
  const { title, cause, first } = noticeContentOf(t, notice, eligible);
  const cancel = () => answer({ kind: "cancel" });
  useCancelKeys((event) => guard.takes(event) && cancel());
  return (
    <div
      className="notice-backdrop"
      onMouseDown={(event) => event.target === event.currentTarget && event.preventDefault()}
    >
      <div
        className="notice"
        role="alertdialog"
        aria-labelledby="notice-title"
        aria-describedby="notice-terms notice-ways"
        tabIndex={-1}
        data-ask="notice"
        {...guard.props}
        onKeyDown={(event) => {
          keepTabInside(event);
          makeWayForTyping(session.id, event.nativeEvent);
        }}
      >
        <h2 id="notice-title">
          <CirclePause aria-hidden /> {title}
        </h2>
        <div className="notice-body stack">
          <div id="notice-terms" className="stack">
            <p>
              <WithCode text={cause} />
            </p>
            {first?.answer.kind === "continue" && <BilledTerms notice={notice} />}
            {first?.answer.kind === "try_server_checks" && <FreeTerms session={session.id} />}
          </div>
          <RequestedAction label={t("notice-held")} call={notice.call} />
          {notice.contact && notice.forbidden && (
            <p className="notice-contact small">{t("notice-contact", { contact: notice.contact })}</p>
          )}
          {!eligible && notice.cause.kind !== "review" && (
            <Remedies session={session.id} notice={notice} answer={answer} />
          )}
        </div>
        <div className="notice-foot">
          <NoticeWays session={session} notice={notice} first={first} answer={answer} />
          <Button
            className="with-key"
            data-key="Esc"
            aria-label={t("cancel")}
            aria-keyshortcuts="Escape Control+C"
            onClick={cancel}
          >
            {t("cancel")}
          </Button>
        </div>
      </div>
    </div>
  );
}

/** Says whose check Continue uses, and which background work it ends. */
function BilledTerms({ notice }: { notice: Notice }) {
  const t = useText();
  const work = describeWork(t, notice.backgroundTasks, notice.schedules);
  return (
    <>
      {notice.builtIn && <p>{t("notice-built-in")}</p>}
      {work && <Callout icon={TriangleAlert}>{t("notice-ends", { work })}</Callout>}
    </>
  );
}

function FreeTerms({ session }: { session: string }) {
  const t = useText();
  const work = useBackgroundWork(session);
  return work && <Callout icon={TriangleAlert}>{t("notice-ends", { work })}</Callout>;
}

/** Esc and Ctrl+C cancel, unless they are meant for a dialog, a menu, a field or a selection. */
function useCancelKeys(onKey: (event: KeyboardEvent) => void) {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const inMenu = event.target instanceof Element && event.target.closest("[role=menu]");
    if (event.defaultPrevented || modalIsOpen() || inMenu || isEditable(event.target)) return;
    const interrupts = event.ctrlKey && event.key.toLowerCase() === "c" && !getSelection()?.toString();
    if (event.key !== "Escape" && !interrupts) return;
    event.preventDefault();
    onKey(event);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}

/** A user who types is writing a message, so the notice becomes its bar, and their Enter does not answer it. */
function makeWayForTyping(session: string, event: KeyboardEvent) {
  const { key, altKey, target } = event;
  const inMenu = target instanceof Element && target.closest("[role=menu]");
  if (!isPrintable(event) || altKey || modalIsOpen() || inMenu || isEditable(target)) return;
  event.preventDefault();
  flushSync(() => {
    useApp.setState({ openedAsk: null });
    editDraft(session, ({ text }) => ({ text: text + key }));
  });
  focusComposerField();
}

function keepTabInside(event: ReactKeyboardEvent) {
  // WebKitGTK gives Shift+Tab no `key`.
  if (event.code !== "Tab" || modalIsOpen()) return;
  event.preventDefault();
  const stops = [
    ...event.currentTarget.querySelectorAll<HTMLElement>("button:enabled, summary, a[href], [tabindex='0']"),
  ];
  const at = stops.findIndex((stop) => stop === document.activeElement);
  moveFocus(stops.at(event.shiftKey ? Math.max(at, 0) - 1 : (at + 1) % stops.length));
}
