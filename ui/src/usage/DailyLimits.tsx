import { useState } from "react";
import { call, type DailyLimit } from "../backend";
import { useFormat } from "../i18n";
import { Badge, Button, ProblemView, useAction } from "../kit";
import { useDailyLimits } from "./load";
import { useText } from "./text";

export function DailyLimits() {
  const { limits: t, gateway } = useText();
  const { data: limits, problem } = useDailyLimits();
  return (
    <section className="stack">
      <h2>{t.title}</h2>
      <p className="muted">
        {t.hint} {limits?.length === 0 && t.none}
      </p>
      <ProblemView problem={problem} />
      {!!limits?.length && (
        <table className="usage-table usage-limits" aria-label={t.title}>
          <thead>
            <tr>
              <th>{gateway}</th>
              <th>{t.today}</th>
              <th>{t.limit}</th>
            </tr>
          </thead>
          <tbody>
            {limits.map((limit) => (
              <Row key={limit.gateway} {...limit} />
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}

function Row({ gateway, limit, today }: DailyLimit) {
  const t = useText().limits;
  const format = useFormat();
  const { run, problem } = useAction();
  const [typed, setTyped] = useState<string>();
  const saved = limit?.toString() ?? "";
  const wanted = typed?.trim() ?? saved;
  const invalid = wanted !== saved && !/^\d{0,9}$/.test(wanted);

  const save = async () => {
    if (invalid) return;
    if (await run(() => call("set_daily_limit", { gateway, limit: wanted ? Number(wanted) : null })))
      setTyped(undefined);
  };

  return (
    <tr>
      <th scope="row">{gateway}</th>
      <td>
        {limit !== null && today >= limit && <Badge tone="danger">{t.reached}</Badge>} {format.number(today)}
      </td>
      <td>
        <form
          className="usage-limit row"
          onSubmit={(event) => {
            event.preventDefault();
            void save();
          }}
        >
          <input
            inputMode="numeric"
            aria-label={t.limitFor(gateway)}
            aria-invalid={invalid}
            placeholder={t.noLimit}
            value={typed ?? saved}
            onChange={(event) => setTyped(event.target.value)}
          />
          <Button type="submit" disabled={invalid || wanted === saved}>
            {t.save}
          </Button>
        </form>
        {invalid && (
          <p className="field-error small" role="alert">
            {t.invalid}
          </p>
        )}
        <ProblemView problem={problem} />
      </td>
    </tr>
  );
}
