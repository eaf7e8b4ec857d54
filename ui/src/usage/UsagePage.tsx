import { ChartColumn, Download } from "lucide-react";
import { type ReactNode, useState } from "react";
import { call, type Figures, saveText, type SessionUsage } from "../backend";
import { useFormat, useText } from "../i18n";
import { Button, Empty, ProblemView, runOperation, Select } from "../kit";
import { showSession } from "../state";
import { Chart, noonOf } from "./Chart";
import { DailyLimits } from "./DailyLimits";
import { CostView, FigureList } from "./Figures";
import { useDatedCall } from "./queries";

const PERIODS = [7, 30, 90];
const FIRST_ROWS = 10;
const MORE_ROWS = 100;

export function UsagePage() {
  const t = useText();
  const format = useFormat();
  const [period, setPeriod] = useState<string | null>("30");
  const days = period === null ? null : Number(period);
  const { latest: report, problem, reload } = useDatedCall("usage", { days });
  const periods = PERIODS.map((days) => ({ value: String(days), label: t("usage-last-days", { days }) }));
  const exportCsv = async () => saveText("usage.csv", await call("usage_csv", { days }));

  const sessionName = ({ session, title }: SessionUsage) =>
    title === null ? (
      <span className="muted">{t("usage-deleted")}</span>
    ) : (
      <button type="button" className="usage-link" onClick={() => showSession(session)}>
        {title || t("session-untitled")}
      </button>
    );

  return (
    <div className="page stack usage-page">
      <div className="row wrap">
        <h1 className="grow">{t("usage-title")}</h1>
        <Select
          label={t("usage-period")}
          value={period}
          options={[...periods, { value: null, label: t("usage-all-time") }]}
          onChange={setPeriod}
        />
        <Button
          icon={Download}
          disabled={!report?.days.length}
          onClick={() => void runOperation(["export_usage"], exportCsv)}
        >
          {t("usage-export-csv")}
        </Button>
      </div>
      <ProblemView problem={problem} onRetry={reload} />
      {report?.days.length === 0 && (
        <Empty icon={ChartColumn} title={t("usage-empty")}>
          {t("usage-empty-hint")}
        </Empty>
      )}
      {!!report?.days.length && (
        <>
          <div className="stack">
            <FigureList figures={report.total} className="usage-tiles" />
            <Chart days={report.days} period={days} />
            <p className="muted small">{t("usage-explanation")}</p>
          </div>
          <Table
            title={t("usage-by-gateway")}
            heading={t("usage-gateway")}
            rows={report.gateways}
            name={({ gateway }) => gateway ?? t("usage-no-gateway")}
          />
          <Table
            title={t("usage-by-day")}
            heading={t("usage-day")}
            rows={[...report.days].reverse()}
            name={({ day }) => format.date(noonOf(day))}
          />
          <Table
            title={t("usage-by-session")}
            heading={t("usage-session")}
            rows={report.sessions}
            name={sessionName}
          />
        </>
      )}
      <DailyLimits />
    </div>
  );
}

interface TableProps<Row> {
  title: string;
  heading: string;
  rows: Row[];
  name: (row: Row) => ReactNode;
}

function Table<Row extends Figures>({ title, heading, rows, name }: TableProps<Row>) {
  const t = useText();
  const format = useFormat();
  const [shown, setShown] = useState(FIRST_ROWS);
  return (
    <section className="stack">
      <h2>{title}</h2>
      <table className="usage-table" aria-label={title}>
        <thead>
          <tr>
            {[
              heading,
              t("usage-model-cost"),
              t("usage-server-checks"),
              t("usage-fallback-checks"),
              t("usage-fallback-cost"),
            ].map((column) => (
              <th key={column}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, shown).map((row, index) => (
            <tr key={index}>
              <th scope="row">{name(row)}</th>
              <td>
                <CostView cost={row.modelCost} />
              </td>
              <td>{format.number(row.serverChecks)}</td>
              <td>{format.number(row.fallbackChecks)}</td>
              <td>
                <CostView cost={row.fallbackCost} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > shown && (
        <div>
          <Button small onClick={() => setShown(shown + MORE_ROWS)}>
            {t("usage-show-more")}
          </Button>
        </div>
      )}
    </section>
  );
}
