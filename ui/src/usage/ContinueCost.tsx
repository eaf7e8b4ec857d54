import { useFormat } from "../i18n";
import { useCall } from "../kit";
import { useLive, useSession } from "../state";
import { useDollars } from "./Figures";
import { useText } from "./text";

export function ContinueCost({ session }: { session: string }) {
  const t = useText().forecast;
  const format = useFormat();
  const dollars = useDollars();
  const rehearsal = useSession(session)?.rehearsal;
  const builtIn = useLive(session)?.asks.some(({ about }) => about.kind === "notice" && about.builtIn);
  const { data: forecast, loading } = useCall("forecast", {});
  const price = builtIn ? forecast?.builtIn : forecast?.fallback;
  const checks = Math.round(forecast?.checksPerSession ?? 0);

  const sentences = price
    ? [
        t.perCheck(dollars(price.usd), price.checks),
        checks > 1 && t.perSession(format.number(checks), dollars(price.usd * checks)),
      ]
    : [!rehearsal && t.none, !builtIn && t.size];
  // The space is kept while it loads, so that the notice's buttons do not move under the pointer.
  return (
    <p className="usage-forecast">
      {!loading && [...sentences, rehearsal && t.scripted].filter(Boolean).join(" ")}
    </p>
  );
}
