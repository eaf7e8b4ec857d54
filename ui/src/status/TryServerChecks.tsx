import { call } from "../backend";
import { useFormat, useText } from "../i18n";
import { Button, Callout, ProblemView, useOperation } from "../kit";

/** This stays mounted without its button, because a failed try still withdraws the Continue and must show its problem. */
export function TryServerChecks({ session, offered }: { session: string; offered: boolean }) {
  const t = useText();
  const format = useFormat();
  const { run, busy, problem, dismiss } = useOperation(["try_server_checks", session]);
  const ask = (kind: "try_server_checks" | "force_server_checks") =>
    void run(() => call("tell", { session, intent: { kind } }));
  if (problem?.code === "server_checks_blocked") {
    return (
      <Callout tone="accent" role="alert" onDismiss={dismiss}>
        <p>{format.text(problem.message)}</p>
        <div>
          <Button small onClick={() => ask("force_server_checks")}>
            {t("status-force")}
          </Button>
        </div>
      </Callout>
    );
  }
  return (
    <>
      {offered && (
        <Button small disabled={busy} onClick={() => ask("try_server_checks")}>
          {t("status-try-again")}
        </Button>
      )}
      <ProblemView problem={problem} onDismiss={dismiss} />
    </>
  );
}
