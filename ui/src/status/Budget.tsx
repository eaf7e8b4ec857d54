import { Wallet } from "lucide-react";
import type { Budget, Live } from "../backend";
import { useFormat, useText } from "../i18n";
import { Callout } from "../kit";

/** From this share of a budget on, the session shows a warning. */
export const BUDGET_WARNING_SHARE = 0.8;

function useBudgetText({ used, usd, resetsAt }: Budget) {
  const t = useText();
  const format = useFormat();
  const spent = t("budget-spent", { spent: format.dollars(used * usd), whole: format.dollars(usd) });
  return resetsAt ? `${spent} ${t("session-resets", { at: format.when(resetsAt) })}` : spent;
}

/** Shows the budget in the status panel, or why the gateway does not tell it. */
export function BudgetSection({ live: { budget, budgetProblem } }: { live: Live }) {
  const t = useText();
  const format = useFormat();
  if (!budget && !budgetProblem) return null;
  return (
    <section className="status-budget">
      <h3 className="eyebrow">{t("budget-title")}</h3>
      {budget && <BudgetMeter budget={budget} />}
      {budgetProblem && <p className="muted small">{format.text(budgetProblem)}</p>}
    </section>
  );
}

function BudgetMeter({ budget }: { budget: Budget }) {
  const t = useText();
  return (
    <>
      <meter aria-label={t("budget-title")} value={budget.used} high={BUDGET_WARNING_SHARE} />
      <p className="small">{useBudgetText(budget)}</p>
    </>
  );
}

/** Warns that the budget is nearly or fully spent. It shows nothing while enough is left. */
export function BudgetWarning({ budget }: { budget: Budget }) {
  const t = useText();
  const words = useBudgetText(budget);
  const hasEnded = budget.used >= 1;
  if (budget.used < BUDGET_WARNING_SHARE) return null;
  return (
    <Callout tone={hasEnded ? "danger" : "neutral"} icon={Wallet} role="status">
      {hasEnded ? t("budget-ended") : t("budget-near")} {words}
    </Callout>
  );
}
