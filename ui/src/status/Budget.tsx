import { Wallet } from "lucide-react";
import type { Budget } from "../backend";
import { useFormat, useText } from "../i18n";
import { Callout } from "../kit";

export const NEAR = 0.8;

function useBudgetText({ used, usd, resetsAt }: Budget) {
  const t = useText();
  const format = useFormat();
  const spent = t("budget-spent", { spent: format.dollars(used * usd), whole: format.dollars(usd) });
  return resetsAt ? `${spent} ${t("session-resets", { at: format.when(resetsAt) })}` : spent;
}

/** Shows the budget in the status panel. */
export function BudgetMeter({ budget }: { budget: Budget }) {
  const t = useText();
  return (
    <section className="status-budget">
      <h3 className="eyebrow">{t("budget-title")}</h3>
      <meter aria-label={t("budget-title")} value={budget.used} high={NEAR} />
      <p className="small">{useBudgetText(budget)}</p>
    </section>
  );
}

/** Warns that the budget is nearly or fully spent. It shows nothing while enough is left. */
export function BudgetWarning({ budget }: { budget: Budget }) {
  const t = useText();
  const words = useBudgetText(budget);
  const hasEnded = budget.used >= 1;
  if (budget.used < NEAR) return null;
  return (
    <Callout tone={hasEnded ? "danger" : "neutral"} icon={Wallet} role="status">
      {hasEnded ? t("budget-ended") : t("budget-near")} {words}
    </Callout>
  );
}
