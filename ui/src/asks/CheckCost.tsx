import { useFormat } from "../i18n";
import { useCall } from "../kit";
import { useText } from "./noticeText";

/** What one billed check costs. Its line is kept while it loads, so that no button moves under the pointer. */
export function CheckCost({ session, builtIn }: { session: string; builtIn: boolean }) {
  const t = useText();
  const format = useFormat();
  const { data: cost, loading } = useCall("check_cost", { session, built_in: builtIn });
  const words = () => {
    if (!cost) return t.costUnknown;
    if (cost.kind === "tokens") return t.tokens(format.number(cost.tokens));
    return t.cost(format.roughDollars(cost.usd), t.basis[cost.kind]);
  };
  return <p className="check-cost">{!loading && words()}</p>;
}
