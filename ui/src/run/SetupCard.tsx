import { Check, CircleAlert, CircleStop, Hourglass } from "lucide-react";
import { call, type SetupCard as Card } from "../backend";
import { useFormat, useText } from "../i18n";
import { Button, Details, ProblemView, useOperation, Visible } from "../kit";
import { CommandText } from "./CommandText";
import { askClaude, Output } from "./Output";
import { acceptShown, useCommands } from "./useCommands";

const ICONS = { running: Hourglass, done: Check, failed: CircleAlert, stopped: CircleStop };

/** Shows one run of a worktree's set-up in the transcript. Only the latest one has buttons. */
export function SetupCard({ session, seq, card }: { session: string; seq: number; card: Card }) {
  const t = useText();
  const format = useFormat();
  const commands = useCommands(session);
  const { run, busy, problem } = useOperation(["setup", session]);
  const isLatest = commands?.setupEntry === seq;
  // A card with no ending is left behind when Holdpoint is killed.
  const isCutOff = commands && (commands.setupEntry ?? 0) >= seq && commands.setupState !== "running";
  const isReplaced = commands && !isLatest && (commands.setupEntry ?? seq) > seq;
  const state =
    card.ending?.kind ?? (isCutOff || isReplaced || commands?.setupState === null ? "stopped" : "running");
  const reason = card.ending?.kind === "failed" ? format.text(card.ending.reason) : "";
  const next = commands?.setup ?? null;
  const canRetry = isLatest && (state === "failed" || state === "stopped");
  const retry = async () => {
    await acceptShown(session, next);
    await call("retry_setup", { session });
  };
  const Icon = ICONS[state];
  const output = (
    <>
      {card.command && (
        <pre className="code-block tool-command">
          <Visible text={card.command} />
        </pre>
      )}
      <Output text={card.output} />
    </>
  );
  return (
    <section className="run-setup stack" data-state={state} aria-label={t("run-setup")}>
      <div className="row">
        <Icon aria-hidden />
        <span className="grow" role="status">
          {t("run-setup-state", { state })}
        </span>
        {state === "running" && isLatest && (
          <Button small disabled={busy} onClick={() => void run(() => call("skip_setup", { session }))}>
            {t("run-setup-skip")}
          </Button>
        )}
      </div>
      {state === "running" || canRetry ? output : <Details summary={t("run-output")}>{output}</Details>}
      {reason && <p className="run-reason">{reason}</p>}
      {canRetry && next && (!next.accepted || next.text !== card.command) && <CommandText command={next} />}
      {canRetry && (
        <div className="row wrap">
          <Button small disabled={busy} onClick={() => void run(retry)}>
            {next && !next.accepted ? t("run-accept-and-run") : t("run-retry")}
          </Button>
          {state === "failed" && (
            <Button
              small
              onClick={() => askClaude(session, t("run-setup-request"), card.command, reason, card.output)}
            >
              {t("run-ask-claude")}
            </Button>
          )}
        </div>
      )}
      {isLatest && <ProblemView problem={problem} />}
    </section>
  );
}
