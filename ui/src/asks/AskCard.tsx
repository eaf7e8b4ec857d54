import type { KeyboardEvent } from "react";
import type { About, Answer, Ask, Mode, Session } from "../backend";
import { useFormat, useText } from "../i18n";
import { Badge, Button, isComposing, isEditable, isPrintable, Visible } from "../kit";
import { tell, useApp, useHasReviewOrFind } from "../state";
import { Prose } from "../transcript/Prose";
import { grantsOf } from "./alwaysAllowRule";
import "./asks.css";
import { ElicitationForm } from "./ElicitationForm";
import { usePartialAnswer } from "./partialAnswers";
import { Questions } from "./Questions";
import { RequestedAction } from "./RequestedAction";
import { Trust } from "./Trust";
import { useAnswer } from "./useAnswer";
import { useInputGuard } from "./useInputGuard";

type Props<Kind> = Extract<About, { kind: Kind }> & {
  session: string;
  ask: string;
  answer: (answer: Answer) => void;
};

/** Shows any ask but the notice as a card above the composer. */
export function AskCard({ session, ask: { id, about } }: { session: Session; ask: Ask }) {
  const t = useText();
  const answer = useAnswer(session.id, id);
  const guard = useInputGuard();
  const more = useApp((app) => (app.live.get(session.id)?.asks.length ?? 1) - 1);
  const escapeCloses = useHasReviewOrFind(session.id);
  if (about.kind === "notice") return null;

  const onKeyDown = ({ nativeEvent: event }: KeyboardEvent) => {
    // The character goes on to the composer, so the ask must not take the focus back.
    if (isPrintable(event) && !isEditable(event.target)) useApp.setState({ openedAsk: null });
    if (event.key !== "Escape" || escapeCloses || isComposing(event) || !guard.takes(event)) return;
    if (about.kind === "trust") answer({ kind: "cancel" });
    else void tell(session.id, { kind: "stop" });
  };
  const shared = { session: session.id, ask: id, answer };
  return (
    <section
      className="ask"
      aria-labelledby={`ask-${id}`}
      data-ask={about.kind}
      {...guard.props}
      onKeyDown={onKeyDown}
    >
      <div className="row">
        <h2 id={`ask-${id}`} className="ask-title grow" aria-live="polite">
          {about.kind === "elicitation"
            ? t("ask-server-title", { server: about.server })
            : about.kind === "trust" && about.known
              ? t("ask-trust-changed-title")
              : t("ask-title", { kind: about.kind })}
        </h2>
        {more > 0 && <Badge tone="waiting">{t("ask-more", { count: more })}</Badge>}
      </div>
      {about.kind === "approval" && <Approval {...about} {...shared} />}
      {about.kind === "questions" && <Questions {...about} {...shared} />}
      {about.kind === "plan" && <Plan {...about} {...shared} />}
      {about.kind === "elicitation" && <ElicitationForm {...about} {...shared} />}
      {about.kind === "trust" && <Trust {...about} answer={answer} />}
    </section>
  );
}

function Approval({ call, reason, rule, session, ask, answer }: Props<"approval">) {
  const t = useText();
  const format = useFormat();
  return (
    <>
      <div className="ask-body stack">
        <RequestedAction label={t("ask-tool")} call={call} />
        {reason && (
          <p className="muted small">
            <Visible text={format.text(reason)} />
          </p>
        )}
        {rule && <Grants rule={rule} />}
      </div>
      <div className="row wrap">
        <Button data-autofocus variant="primary" onClick={() => answer({ kind: "allow", always: false })}>
          {t("ask-allow-once")}
        </Button>
        {rule && (
          <Button onClick={() => answer({ kind: "allow", always: true })}>{t("ask-allow-always")}</Button>
        )}
        <Refusal
          session={session}
          ask={ask}
          action={t("ask-deny")}
          prompt={t("ask-reason")}
          answer={answer}
        />
      </div>
    </>
  );
}

function Grants({ rule }: { rule: string }) {
  const t = useText();
  const { acceptsEdits, rules } = grantsOf(rule);
  return (
    <p className="muted small">
      {acceptsEdits && `${t("ask-accepts-edits")} `}
      {rules && (
        <>
          {t("ask-rule")}{" "}
          <code>
            <Visible text={rules} />
          </code>
        </>
      )}
    </p>
  );
}

function Plan({ plan, session, ask, answer }: Props<"plan">) {
  const t = useText();
  const feedback = usePartialAnswer(session, ask)[0].reason?.trim();
  const accept = (mode: Mode) =>
    answer(feedback ? { kind: "accept_plan_with", mode, feedback } : { kind: "accept_plan", mode });
  return (
    <>
      <div className="ask-body" tabIndex={0}>
        <Prose text={plan} />
      </div>
      <div className="row wrap">
        <Button data-autofocus variant="primary" onClick={() => accept("auto")}>
          {t("ask-accept-auto")}
        </Button>
        <Button onClick={() => accept("acceptEdits")}>{t("ask-accept-edits")}</Button>
        <Button onClick={() => accept("default")}>{t("ask-accept-ask")}</Button>
        <Refusal
          session={session}
          ask={ask}
          action={t("ask-keep-planning")}
          prompt={t("ask-feedback")}
          answer={answer}
        />
      </div>
    </>
  );
}

function Refusal({
  session,
  ask,
  action,
  prompt,
  answer,
}: {
  session: string;
  ask: string;
  action: string;
  prompt: string;
  answer: (answer: Answer) => void;
}) {
  const [{ reason = "" }, change] = usePartialAnswer(session, ask);
  const deny = () => answer({ kind: "deny", reason: reason.trim() });
  return (
    <div className="ask-refusal row">
      <input
        className="grow"
        aria-label={prompt}
        placeholder={prompt}
        value={reason}
        onChange={(event) => change({ reason: event.target.value })}
        onKeyDown={(event) => event.key === "Enter" && !isComposing(event.nativeEvent) && deny()}
      />
      <Button onClick={deny}>{action}</Button>
    </div>
  );
}
