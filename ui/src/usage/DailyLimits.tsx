import { useState } from "react";
import { call, type DailyLimit } from "../backend";
import { useFormat, useText } from "../i18n";
import { Badge, Button, ProblemView, useOperation } from "../kit";
import { Locked } from "../settings/Locked";
import { useIsLocked } from "../state";
import { useDailyLimits } from "./queries";

export function DailyLimits() {
  const t = useText();
  const { data: limits, problem } = useDailyLimits();
  return (
    <section className="stack">
      <h2>{t("usage-limits-title")}</h2>
      <p className="muted">{t("usage-limits-hint")}</p>
      <ProblemView problem={problem} />
      {limits && (
        <table className="usage-table usage-limits" aria-label={t("usage-limits-title")}>
          <thead>
            <tr>
              <th>{t("usage-gateway")}</th>
              <th>{t("usage-limits-today")}</th>
              <th>{t("usage-limits-limit")}</th>
            </tr>
          </thead>
          <tbody>
            {limits.map((row) => (
              <Row key={row.gateway ?? ""} row={row} />
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}

function Row({ row }: { row: DailyLimit }) {
  const t = useText();
  const { key, limit, today } = row;
  const gateway = row.gateway ?? t("usage-no-gateway");
  const format = useFormat();
  const { run, problem } = useOperation(["set_daily_limit", gateway], gateway);
  const [typed, setTyped] = useState<string>();
  const locked = useIsLocked()("dailyCheckLimits", key);
  const saved = limit?.toString() ?? "";
  const wanted = typed?.trim() ?? saved;
  const invalid = wanted !== saved && !/^\d{0,9}$/.test(wanted);

  const save = async () => {
    if (invalid) return;
    if (await run(() => call("set_daily_limit", { gateway: key, limit: wanted ? Number(wanted) : null })))
      setTyped(undefined);
  };

  return (
    <tr>
      <th scope="row">{gateway}</th>
      <td>
        {limit !== null && today >= limit && <Badge tone="danger">{t("usage-limits-reached")}</Badge>}{" "}
        {format.number(today)}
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
            aria-label={t("usage-limits-limit-for", { gateway })}
            disabled={locked}
            aria-invalid={invalid}
            placeholder={t("usage-limits-no-limit")}
            value={typed ?? saved}
            onChange={(event) => setTyped(event.target.value)}
          />
          <Button type="submit" disabled={invalid || wanted === saved}>
            {t("save")}
          </Button>
        </form>
        {locked && <Locked />}
        {invalid && (
          <p className="field-error small" role="alert">
            {t("usage-limits-invalid")}
          </p>
        )}
        <ProblemView problem={problem} />
      </td>
    </tr>
  );
}
