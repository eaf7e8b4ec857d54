import { useFormat, useText } from "../i18n";
import { Button, ProblemView, useBackendQuery } from "../kit";
import { showPage, useSession } from "../state";
import { FigureList } from "./Figures";
import { changesUsage, useDailyLimits } from "./queries";

export function SessionCost({ session }: { session: string }) {
  const t = useText();
  const format = useFormat();
  const { rehearsal, server } = useSession(session) ?? {};
  const { data: figures, problem } = useBackendQuery("session_usage", { session }, changesUsage);
  const partial = useBackendQuery(
    "ran_in_terminal",
    { session },
    ({ kind }) => kind === "sessions_changed",
  ).data;
  const daily = useDailyLimits(!rehearsal).data?.find(({ gateway }) => gateway === server?.gateway);
  return (
    <section className="usage-session stack" aria-label={t("usage-session-cost")}>
      <div className="row">
        <h3 className="grow">{t("usage-session-cost")}</h3>
        <Button small variant="quiet" onClick={() => showPage("usage")}>
          {t("usage-all-usage")}
        </Button>
      </div>
      <ProblemView problem={problem} />
      {figures && partial !== undefined && (
        <FigureList figures={figures} partial={partial} className="usage-rows" />
      )}
      {partial && <p className="muted small">{t("usage-terminal")}</p>}
      {daily?.limit != null && (
        <p className="muted small">
          {t("usage-today", { count: format.number(daily.today), limit: format.number(daily.limit) })}
        </p>
      )}
      {rehearsal && <p className="muted small">{t("usage-scripted")}</p>}
    </section>
  );
}
