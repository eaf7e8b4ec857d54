import type { Cost, Figures } from "../backend";
import { useFormat, useText } from "../i18n";
import { Details, ProblemView, useBackendQuery } from "../kit";
import { useSession } from "../state";
import { CostView, FigureList } from "./Figures";
import { changesUsage, useDailyLimits } from "./queries";

/** Adds the cost of billed checks to the model's. If one of them is unknown, the sum is a lower bound. */
function totalCost({ modelCost, fallbackCost, fallbackChecks }: Figures): Cost {
  if (fallbackChecks === 0) return modelCost;
  const [first, second] = [modelCost, fallbackCost].filter(({ usd }) => usd !== null);
  if (!first || !second) return { ...(first ?? modelCost), complete: false };
  return {
    usd: (first.usd ?? 0) + (second.usd ?? 0),
    basis: first.basis === second.basis ? first.basis : "estimated",
    complete: first.complete && second.complete,
  };
}

/** Shows one amount, which unfolds into its parts. */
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
      <ProblemView problem={problem} />
      {figures && partial !== undefined && (
        <Details
          summary={
            <>
              <span className="grow">{t("usage-session-total")}</span>
              <span className="usage-total">
                <CostView cost={partial ? { ...totalCost(figures), complete: false } : totalCost(figures)} />
              </span>
            </>
          }
        >
          <FigureList figures={figures} partial={partial} className="usage-rows" />
          {partial && <p className="muted small">{t("usage-terminal")}</p>}
        </Details>
      )}
      {daily?.limit != null && (
        <p className="muted small">
          {t("usage-today", { count: format.number(daily.today), limit: format.number(daily.limit) })}
        </p>
      )}
      {rehearsal && <p className="muted small">{t("usage-scripted")}</p>}
    </section>
  );
}
