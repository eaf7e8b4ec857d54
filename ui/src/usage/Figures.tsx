import type { Cost, Figures } from "../backend";
import { useFormat } from "../i18n";
import { useText } from "./text";

const SMALLEST = 0.0001;

/** An amount too small for four decimals still does not read as nothing. */
export function useDollars() {
  const { dollars } = useFormat();
  return (usd: number) => (usd > 0 && usd < SMALLEST ? `< ${dollars(SMALLEST)}` : dollars(usd));
}

export function CostView({ cost }: { cost: Cost }) {
  const t = useText();
  const dollars = useDollars();
  if (cost.usd === null) return <span title={t.unreported}>{t.basis.unknown}</span>;
  return (
    <>
      {!cost.complete && <small>{t.atLeast} </small>}
      <span className="usage-amount">{dollars(cost.usd)}</span>{" "}
      <small className="usage-basis">{t.basis[cost.basis]}</small>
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
      t.basis.unknown
    ) : (
      <>
        {partial && <small>{t.atLeast} </small>}
        {format.number(checks)} <small className="usage-basis">{t.counted}</small>
      </>
    );
  const items = [
    [t.modelCost, <CostView cost={figures.modelCost} />],
    [t.serverChecks, count(figures.serverChecks)],
    [t.fallbackChecks, count(figures.fallbackChecks)],
    [t.fallbackCost, <CostView cost={figures.fallbackCost} />],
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
          {t.builtInTokens(
            format.number(builtInChecks),
            format.number(builtInInputTokens),
            format.number(builtInOutputTokens),
          )}
        </p>
      )}
    </>
  );
}
