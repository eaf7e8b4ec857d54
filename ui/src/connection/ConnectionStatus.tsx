import { CircleAlert, CircleDashed, Unplug } from "lucide-react";
import { useEffect, useState } from "react";
import { type Problem, steerLink } from "../backend";
import { useFormat, useText } from "../i18n";
import { Button, Callout, WithCode } from "../kit";
import { fallBackToSystemLanguage, useConnection } from "../state";
import { SshDialog } from "./SshDialog";

/** Says why the service does not answer now, and offers what can be done about it. */
export function ConnectionStatus() {
  const t = useText();
  const format = useFormat();
  const { host, state, question } = useConnection();
  const [hasLanguage, setHasWords] = useState(false);
  useEffect(() => void fallBackToSystemLanguage().then(() => setHasWords(true)), []);
  if (!hasLanguage || state.kind === "up") return null;
  if (state.kind === "down") return <Down problem={state.problem} canCopy={state.canCopy} />;
  if (host === null) return <Waiting words={t("link-starting")} />;
  return (
    <>
      {state.kind === "lost" ? (
        <Callout icon={Unplug} role="alert">
          <p>{t("link-lost", { host })}</p>
          {state.problem && <p className="muted small">{format.text(state.problem.message)}</p>}
        </Callout>
      ) : (
        <Waiting
          words={state.kind === "copying" ? t("link-copying", { host }) : t("link-connecting", { host })}
        />
      )}
      {question && <SshDialog key={question.id} host={host} question={question} />}
    </>
  );
}

function Waiting({ words }: { words: string }) {
  return (
    <Callout icon={CircleDashed} role="status">
      {words}
    </Callout>
  );
}

function Down({ problem, canCopy }: { problem: Problem; canCopy: boolean }) {
  const t = useText();
  const format = useFormat();
  const lacksHoldpoint = problem.code === "host_lacks_holdpoint";
  return (
    <Callout tone={lacksHoldpoint ? "neutral" : "danger"} icon={CircleAlert} role="alert">
      <p className="problem-message" data-code={problem.code}>
        {format.text(problem.message)}
      </p>
      {lacksHoldpoint && (
        <p className="muted">
          <WithCode text={canCopy ? t("link-copy-about") : t("link-install")} />
        </p>
      )}
      <div className="row wrap">
        {canCopy && (
          <Button variant="primary" onClick={() => void steerLink({ kind: "copy" })}>
            {t("link-copy")}
          </Button>
        )}
        <Button onClick={() => void steerLink({ kind: "try_again" })}>
          {problem.code === "service_stopped" ? t("link-start-again") : t("retry")}
        </Button>
      </div>
    </Callout>
  );
}
