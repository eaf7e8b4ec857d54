import { useFormat } from "../i18n";
import { Button, ProblemView, useCall } from "../kit";
import { showPage, useSession } from "../state";
import { FigureList } from "./Figures";
import { changesUsage, useDailyLimits } from "./load";
import { useText } from "./text";

export function SessionCost({ session }: { session: string }) {
  const t = useText();
  const format = useFormat();
  const { rehearsal, server } = useSession(session) ?? {};
  const { data: figures, problem } = useCall("session_usage", { session }, changesUsage);
  const partial = useCall("ran_in_terminal", { session }, ({ kind }) => kind === "sessions_changed").data;
  const daily = useDailyLimits(!!server?.gateway && !rehearsal).data?.find(
    ({ gateway }) => gateway === server?.gateway,
  );
  return (
    <section className="usage-session stack" aria-label={t.sessionCost}>
      <div className="row">
        <h3 className="grow">{t.sessionCost}</h3>
        <Button small variant="quiet" onClick={() => showPage("usage")}>
          {t.allUsage}
        </Button>
      </div>
      <ProblemView problem={problem} />
      {figures && partial !== undefined && (
        <FigureList figures={figures} partial={partial} className="usage-rows" />
      )}
      {partial && <p className="muted small">{t.terminal}</p>}
      {daily?.limit != null && (
        <p className="muted small">{t.today(format.number(daily.today), format.number(daily.limit))}</p>
      )}
      {rehearsal && <p className="muted small">{t.scripted}</p>}
    </section>
  );
}
