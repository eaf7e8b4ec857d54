import { useFormat, useText } from "../i18n";
import { useBackendQuery } from "../kit";

/** Shows what one billed check costs. Its line is kept while it loads, so that no button moves under the pointer. */
export function CheckCost({ session, builtIn }: { session: string; builtIn: boolean }) {
  const t = useText();
  const format = useFormat();
  const { data: cost, loading } = useBackendQuery("check_cost", { session, built_in: builtIn });
  const words = () => {
    if (!cost) return t("notice-cost-unknown");
    if (cost.kind === "tokens") return t("notice-tokens", { count: format.number(cost.tokens) });
    return t("notice-cost", { amount: format.roughDollars(cost.usd), basis: cost.kind });
  };
  return <p className="check-cost">{!loading && words()}</p>;
}
