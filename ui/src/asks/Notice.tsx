import { CirclePause, TriangleAlert } from "lucide-react";
import { type KeyboardEvent as ReactKeyboardEvent, useEffect, useEffectEvent } from "react";
import { keysOf } from "../app/commands";
import { CheckGateway, ChooseBuiltIn, ContinueCost } from "../app/features";
import type { Notice, Session } from "../backend";
import { Button, Callout, isEditable, isHeld, modalIsOpen, Visible } from "../kit";
import { review } from "../state";
import { Action } from "./Action";
import "./asks.css";
import { useAnswer, useKeyGuard } from "./guard";
import { useText } from "./noticeText";

/** Stands in for the notice while the user is writing. */
export function NoticeBar({ session }: { session: string }) {
  const t = useText();
  return (
    <div className="notice-bar row" role="alert">
      <CirclePause aria-hidden />
      <span className="grow">{t.bar}</span>
      <Button small title={keysOf("nextWaiting")} onClick={() => review(session)}>
        {t.review}
      </Button>
    </div>
  );
}

export function NoticeDialog({ session, ask, notice }: { session: Session; ask: string; notice: Notice }) {
  const t = useText();
  const answer = useAnswer(session.id, ask);
  const guard = useKeyGuard();
  const { cause, gateway, builtIn, backgroundTasks } = notice;
  const canContinue = cause.kind !== "classifier_gone" || builtIn;
  const cancel = () => answer({ kind: "cancel" });
  useCancelKeys(cancel);
  return (
    <div
      className="notice-backdrop"
      onMouseDown={(event) => event.target === event.currentTarget && event.preventDefault()}
    >
      <div
        className="notice"
        role="alertdialog"
        aria-labelledby="notice-title"
        aria-describedby="notice-cause"
        tabIndex={-1}
        data-ask="notice"
        {...guard}
        onKeyDown={keepTabInside}
      >
        <h2 id="notice-title" className="row">
          <CirclePause aria-hidden /> {t.title[cause.kind]}
        </h2>
        <div className="notice-body stack" tabIndex={0}>
          <p id="notice-cause">
            {cause.kind === "fallback" && t.fallback(gateway, builtIn)}
            {cause.kind === "daily_limit" && t.dailyLimit(gateway, cause.limit)}
            {cause.kind === "classifier_gone" && t.classifierGone(gateway, builtIn)}
          </p>
          <Action label={t.held} call={notice.call} />
          {canContinue && <ContinueCost session={session.id} />}
          {canContinue && backgroundTasks > 0 && (
            <Callout icon={TriangleAlert}>{t.endsTasks(backgroundTasks)}</Callout>
          )}
          {cause.kind !== "daily_limit" && <Remedy gateway={gateway} />}
          <div className="notice-more row wrap">
            {gateway && cause.kind === "fallback" && (
              <Button
                small
                title={t.stopAskingHint(gateway)}
                onClick={() => answer({ kind: "continue_and_stop_asking" })}
              >
                {t.stopAsking}
              </Button>
            )}
            <CheckGateway session={session.id} />
            {!builtIn && cause.kind !== "daily_limit" && (
              <ChooseBuiltIn session={session.id} onChosen={() => answer({ kind: "continue" })} />
            )}
          </div>
          {cause.kind === "fallback" && (
            <p className="muted small">{gateway ? t.acknowledges(gateway) : t.thisSessionOnly}</p>
          )}
        </div>
        <div className="modal-foot row wrap">
          <Button data-autofocus={!canContinue || undefined} onClick={() => answer({ kind: "approve_each" })}>
            {t.approveEach}
          </Button>
          <span className="grow" />
          <Button
            className="with-key"
            data-key="Esc"
            aria-label={t.cancel}
            aria-keyshortcuts="Escape Control+C"
            onClick={cancel}
          >
            {t.cancel}
          </Button>
          {canContinue && (
            <Button
              data-autofocus
              className="with-key"
              data-key="Enter"
              aria-label={t.continue}
              variant="primary"
              onClick={() => answer({ kind: "continue" })}
            >
              {t.continue}
            </Button>
          )}
        </div>
      </div>
    </div>
  );
}

/** The words between backticks are set as code. */
function WithCode({ text }: { text: string }) {
  return text.split("`").map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));
}

function Remedy({ gateway }: { gateway: string | null }) {
  const t = useText();
  return (
    <section className="notice-remedy">
      <h3>
        <Visible text={gateway ? t.askAdmin(gateway) : t.whyTitle} />
      </h3>
      {gateway && (
        <ul>
          {t.requests.map((request) => (
            <li key={request}>
              <WithCode text={request} />
            </li>
          ))}
        </ul>
      )}
      <p>
        <WithCode text={gateway ? t.afterFix : t.why} />
      </p>
    </section>
  );
}

/** Esc and Ctrl+C cancel, unless they are meant for a dialog, a menu, a field or a selection. */
function useCancelKeys(cancel: () => void) {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const inMenu = event.target instanceof Element && event.target.closest("[role=menu]");
    if (event.defaultPrevented || isHeld(event) || modalIsOpen() || inMenu || isEditable(event.target))
      return;
    const interrupts = event.ctrlKey && event.key.toLowerCase() === "c" && !getSelection()?.toString();
    if (event.key !== "Escape" && !interrupts) return;
    event.preventDefault();
    cancel();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
}

function keepTabInside(event: ReactKeyboardEvent) {
  // WebKitGTK gives Shift+Tab no `key`.
  if (event.code !== "Tab" || modalIsOpen()) return;
  event.preventDefault();
  const stops = [
    ...event.currentTarget.querySelectorAll<HTMLElement>("button:enabled, a[href], [tabindex='0']"),
  ];
  const at = stops.findIndex((stop) => stop === document.activeElement);
  stops.at(event.shiftKey ? Math.max(at, 0) - 1 : (at + 1) % stops.length)?.focus();
}
