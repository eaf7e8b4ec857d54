import { type ComponentProps, type KeyboardEvent, useId } from "react";
import type { About, Answer, Ask, Mode, RuleReach, Session } from "../backend";
import type { Decision } from "../composer/useDecision";
import { useFormat, useText } from "../i18n";
import { Badge, Button, entersText, isComposing, isEditable, Visible } from "../kit";
import { tell, useApp, useHasReviewOrFind } from "../state";
import { Prose } from "../transcript/Prose";
import { grantsOf } from "./alwaysAllowRule";
import "./asks.css";
import { ElicitationForm } from "./ElicitationForm";
import { Questions } from "./Questions";
import { RequestedAction } from "./RequestedAction";
import { Trust } from "./Trust";
import { useAnswer } from "./useAnswer";
import { useInputGuard } from "./useInputGuard";
import { useNumberKeys } from "./useNumberKeys";

type Props<Kind> = Extract<About, { kind: Kind }> & {
  session: string;
  ask: string;
  answer: (answer: Answer) => void;
};

/** Shows any ask but the notice as a card. An approval or a plan comes with its `decision`, and joins the composer. */
export function AskCard({
  session,
  ask: { id, about },
  decision,
}: {
  session: Session;
  ask: Ask;
  decision?: Decision;
}) {
  const t = useText();
  const answer = useAnswer(session.id, id);
  const guard = useInputGuard();
  const more = useApp((app) => (app.live.get(session.id)?.asks.length ?? 1) - 1);
  const escapeCloses = useHasReviewOrFind(session.id);
  const takesNumber = useNumberKeys({
    session: session.id,
    takes: guard.takes,
    refusalKey: decision?.refusalKey,
    onRefusal: decision?.beginRefusal,
  });
  if (about.kind === "notice") return null;

  const onKeyDown = ({ nativeEvent: event }: KeyboardEvent) => {
    // The text goes on to the composer, so the ask must not take the focus back.
    if (entersText(event) && !event.defaultPrevented && !isEditable(event.target))
      useApp.setState({ openedAsk: null });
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
      onKeyDownCapture={(event) =>
        takesNumber(event) ? event.preventDefault() : guard.props.onKeyDownCapture(event)
      }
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
      {about.kind === "plan" && <Plan {...about} {...shared} decision={decision} />}
      {about.kind === "elicitation" && <ElicitationForm {...about} {...shared} />}
      {about.kind === "trust" && <Trust {...about} answer={answer} />}
    </section>
  );
}

function Choice({ number, children, ...rest }: ComponentProps<typeof Button> & { number: number }) {
  return (
    <Button className="ask-choice" aria-keyshortcuts={String(number)} {...rest}>
      <kbd aria-hidden>{number}</kbd>
      {children}
    </Button>
  );
}

function Approval({ call, reason, rule, reach, answer }: Props<"approval">) {
  const t = useText();
  const format = useFormat();
  const grants = useId();
  return (
    <>
      <div className="ask-body stack">
        <RequestedAction call={call} />
        {reason && (
          <p className="muted small">
            <Visible text={format.text(reason)} />
          </p>
        )}
      </div>
      <div className="ask-choices">
        <Choice
          number={1}
          data-autofocus
          variant="primary"
          onClick={() => answer({ kind: "allow", always: false })}
        >
          {t("ask-allow-once")}
        </Choice>
        {rule && (
          <>
            <Choice
              number={2}
              aria-describedby={grants}
              onClick={() => answer({ kind: "allow", always: true })}
            >
              {t("ask-allow-always")}
            </Choice>
            <Grants id={grants} rule={rule} reach={reach} />
          </>
        )}
      </div>
    </>
  );
}

/** Says what "Always allow" would allow, where and for how long. */
function Grants({ id, rule, reach = "user" }: { id: string; rule: string; reach?: RuleReach }) {
  const t = useText();
  const { acceptsEdits, rules } = grantsOf(rule);
  return (
    <p id={id} className="muted small">
      {acceptsEdits && `${t("ask-accepts-edits")} `}
      {rules && (
        <>
          <code>
            <Visible text={rules} />
          </code>{" "}
          {t("ask-rule", { reach })}
        </>
      )}
    </p>
  );
}

function Plan({ plan, answer, decision }: Props<"plan"> & { decision?: Decision }) {
  const t = useText();
  const accept = (mode: Mode) =>
    decision?.hasWords
      ? decision.answerWithWords((feedback) => ({ kind: "accept_plan_with", mode, feedback }))
      : answer({ kind: "accept_plan", mode });
  return (
    <>
      <div className="ask-body" tabIndex={0}>
        <Prose text={plan} />
      </div>
      <div className="row wrap">
        <Choice number={1} data-autofocus variant="primary" onClick={() => accept("auto")}>
          {t("ask-accept-auto")}
        </Choice>
        <Choice number={2} onClick={() => accept("acceptEdits")}>
          {t("ask-accept-edits")}
        </Choice>
        <Choice number={3} onClick={() => accept("default")}>
          {t("ask-accept-ask")}
        </Choice>
      </div>
    </>
  );
}
