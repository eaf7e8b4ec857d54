import { type FormEvent, useState } from "react";
import { call, type Fault } from "../backend";
import { Button, Details, ProblemView, useAction } from "../kit";
import { showNew } from "../state";
import { useText } from "./text";

export function Rehearse() {
  const t = useText();
  const [fault, setFault] = useState<Fault>("drops_results");
  const { run, busy, problem } = useAction();
  const start = (event: FormEvent) => {
    event.preventDefault();
    void run(async () => showNew(await call("new_rehearsal", { fault })));
  };
  return (
    <form className="stack" onSubmit={start}>
      <p className="muted">{t.rehearseHint}</p>
      <Details summary={t.gateway}>
        <fieldset aria-label={t.gateway}>
          {Object.entries(t.faults).map(([value, [name, effect]]) => (
            <label key={value} className="choice">
              <input
                type="radio"
                name="fault"
                value={value}
                checked={value === fault}
                onChange={() => setFault(value as Fault)}
              />
              <span>
                {name}
                <small className="muted small">{effect}</small>
              </span>
            </label>
          ))}
        </fieldset>
      </Details>
      <ProblemView problem={problem} />
      <Button type="submit" disabled={busy}>
        {t.tryIt}
      </Button>
    </form>
  );
}
