import { type FormEvent, useState } from "react";
import { call, type Fault } from "../backend";
import { useText } from "../i18n";
import { Button, Details, ProblemView, useOperation } from "../kit";
import { openNewSession } from "../state";

const FAULTS: Fault[] = [
  "healthy",
  "drops_field",
  "drops_beta",
  "drops_results",
  "rewrites_ids",
  "cuts_stream",
  "not_rolled_out",
  "classifier_ended",
];

export function RehearsalForm() {
  const t = useText();
  const [fault, setFault] = useState<Fault>("drops_results");
  const { run, busy, problem } = useOperation(["new_rehearsal"]);
  const start = (event: FormEvent) => {
    event.preventDefault();
    void run(async () => void (await openNewSession(call("new_rehearsal", { fault }))));
  };
  return (
    <form className="stack" onSubmit={start}>
      <p className="muted">{t("start-rehearse-hint")}</p>
      <Details summary={t("start-gateway")}>
        <fieldset aria-label={t("start-gateway")}>
          {FAULTS.map((value) => (
            <label key={value} className="choice">
              <input
                type="radio"
                name="fault"
                value={value}
                checked={value === fault}
                onChange={() => setFault(value)}
              />
              <span>
                {t("start-fault", { fault: value })}
                <small className="muted small">{t("start-fault-effect", { fault: value })}</small>
              </span>
            </label>
          ))}
        </fieldset>
      </Details>
      <ProblemView problem={problem} />
      <Button type="submit" disabled={busy}>
        {t("start-try-it")}
      </Button>
    </form>
  );
}
