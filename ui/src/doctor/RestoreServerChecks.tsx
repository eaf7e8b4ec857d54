import { useState } from "react";
import { call, type DoctorTarget, type RemainingBlockers, type Remedy } from "../backend";
import { useFormat, useText } from "../i18n";
import { Button, Callout, ProblemView, useOperation } from "../kit";

/** Offers to undo what was set up while the gateway was broken. */
export function RestoreServerChecks({ target, found }: { target: DoctorTarget; found: RemainingBlockers }) {
  const t = useText();
  const format = useFormat();
  const { run, busy, problem } = useOperation(["restore_server_checks", target]);
  const [left, setLeft] = useState<RemainingBlockers>();
  const [declined, setDeclined] = useState<Remedy[]>([]);
  const { offers, stillOff } = left ?? found;
  const remedies = offers.map(({ remedy }) => remedy).filter((remedy) => !declined.includes(remedy));
  const choose = (remedy: Remedy, chosen: boolean) =>
    setDeclined(chosen ? declined.filter((other) => other !== remedy) : [...declined, remedy]);
  const apply = () => call("restore_server_checks", { target, remedies }).then(setLeft);

  if (!left && offers.length === 0 && !stillOff) return null;
  return (
    <section className="doctor-section">
      <h3>{t("doctor-restore")}</h3>
      {left && <p role="status">{t("doctor-applied")}</p>}
      {offers.map(({ remedy, label }) => (
        <label key={remedy} className="row">
          <input
            type="checkbox"
            checked={remedies.includes(remedy)}
            onChange={(event) => choose(remedy, event.target.checked)}
          />
          {format.text(label)}
        </label>
      ))}
      {offers.length > 0 && (
        <div>
          <Button disabled={busy || remedies.length === 0} onClick={() => void run(apply)}>
            {t("doctor-apply")}
          </Button>
        </div>
      )}
      {stillOff && <Callout>{format.text(stillOff)}</Callout>}
      <ProblemView problem={problem} />
    </section>
  );
}
