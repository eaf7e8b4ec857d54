import type { Cost, Figures } from "../backend";
import { useFormat, useText } from "../i18n";

const SMALLEST = 0.0001;

/** Formats dollars so that an amount too small for four decimals does not read as zero. */
export function useDollars() {
  const { dollars } = useFormat();
  return (usd: number) => (usd > 0 && usd < SMALLEST ? `< ${dollars(SMALLEST)}` : dollars(usd));
}

export function CostView({ cost }: { cost: Cost }) {
  const t = useText();
  const dollars = useDollars();
  if (cost.usd === null)
    return <span title={t("usage-unreported")}>{t("usage-basis", { basis: "unknown" })}</span>;
  return (
    <>
      {!cost.complete && <small>{t("usage-at-least")} </small>}
      <span className="usage-amount">{dollars(cost.usd)}</span>{" "}
      <small className="usage-basis">{t("usage-basis", { basis: cost.basis })}</small>
    </>
  );
}

interface ListProps {
  figures: Figures;
  /** There may have been more checks than were counted. */
  partial?: boolean;
  className: string;
}

export function FigureList({ figures, partial, className }: ListProps) {
  const t = useText();
  const format = useFormat();
  const count = (checks: number) =>
    partial && checks === 0 ? (
      t("usage-basis", { basis: "unknown" })
    ) : (
      <>
        {partial && <small>{t("usage-at-least")} </small>}
        {format.number(checks)} <small className="usage-basis">{t("usage-counted")}</small>
      </>
    );
  const items = [
    [t("usage-model-cost"), <CostView cost={figures.modelCost} />],
    [t("usage-server-checks"), count(figures.serverChecks)],
    [t("usage-fallback-checks"), count(figures.fallbackChecks)],
    [t("usage-fallback-cost"), <CostView cost={figures.fallbackCost} />],
  ] as const;
  const { builtInChecks, builtInInputTokens, builtInOutputTokens } = figures;
  return (
    <>
      <dl className={className}>
        {items.map(([name, value]) => (
          <div key={name}>
            <dt className="muted">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {builtInChecks > 0 && (
        <p className="muted small">
          {t("usage-built-in-tokens", {
            checks: format.number(builtInChecks),
            input: format.number(builtInInputTokens),
            output: format.number(builtInOutputTokens),
          })}
        </p>
      )}
    </>
  );
}
