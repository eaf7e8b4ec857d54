import { useId } from "react";
import type { Cost, DayUsage } from "../backend";
import { useFormat, useText } from "../i18n";
import { useDollars } from "./Figures";

const DAY = 86_400_000;
const MAX_DAYS = 366;
const [TOP, HEIGHT] = [22, 140];

/** Returns noon of a day, which stays in that day in every time zone and across a change of the clocks. */
export const noonOf = (day: string) => new Date(`${day}T12:00`);

/** Rounds up to the next 1, 2 or 5 times a power of ten. */
function roundUp(value: number) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((step) => step * power >= value) ?? 10);
}

const known = (cost: Cost) => cost.usd ?? 0;

/** Draws one bar for each of the last `period` days. With no period it starts at the first day of use. */
export function Chart({ days, period }: { days: DayUsage[]; period: number | null }) {
  const t = useText();
  const format = useFormat();
  const dollars = useDollars();
  const hatch = useId();
  const today = new Date().setHours(12, 0, 0, 0);
  const age = ({ day }: DayUsage) => Math.round((today - noonOf(day).getTime()) / DAY);
  const span = period ?? Math.min(MAX_DAYS, Math.max(7, ...days.map((day) => age(day) + 1)));
  const shown = days.filter((day) => age(day) >= 0 && age(day) < span);
  const top = roundUp(Math.max(0.01, ...shown.map((day) => known(day.modelCost) + known(day.fallbackCost))));
  const y = (usd: number) => TOP + HEIGHT * (1 - usd / top);
  const across = (slots: number) => `${(100 * slots) / span}%`;
  const [from, to] = [format.date(today - (span - 1) * DAY), format.date(today)];
  const words = (cost: Cost) =>
    cost.usd === null
      ? t("usage-basis", { basis: "unknown" })
      : t("usage-chart-cost", {
          bound: cost.complete ? "exact" : "lower",
          amount: dollars(cost.usd),
          basis: cost.basis,
        });

  const bar = (day: DayUsage) => {
    const { modelCost, fallbackCost } = day;
    const slot = span - 1 - age(day);
    const part = (cost: Cost, base: number, className: string) => {
      const height = Math.max(1, y(base) - y(base + known(cost)));
      const box = { x: across(slot + 0.15), width: across(0.7), y: y(base) - height, height };
      return (
        known(cost) > 0 && (
          <>
            <rect {...box} className={className} />
            {cost.basis === "estimated" && <rect {...box} fill={`url(#${hatch})`} />}
          </>
        )
      );
    };
    return (
      <g key={day.day}>
        <title>{`${format.date(noonOf(day.day))}\n${t("usage-model-cost")}: ${words(modelCost)}\n${t("usage-fallback-cost")}: ${words(fallbackCost)}`}</title>
        {part(modelCost, 0, "usage-model")}
        {part(fallbackCost, known(modelCost), "usage-checks")}
        {!(modelCost.complete && fallbackCost.complete) && (
          <text x={across(slot + 0.5)} y={y(known(modelCost) + known(fallbackCost)) - 4} textAnchor="middle">
            ?
          </text>
        )}
      </g>
    );
  };

  const swatch = (className: string, hatched = false) => (
    <svg aria-hidden width="12" height="12">
      <rect width="12" height="12" className={className} />
      {hatched && <rect width="12" height="12" fill={`url(#${hatch})`} />}
    </svg>
  );

  return (
    <figure className="usage-chart stack">
      <svg
        role="img"
        aria-label={t("usage-chart-label", { from, to })}
        width="100%"
        height={TOP + HEIGHT + 20}
      >
        <pattern id={hatch} width="5" height="5" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
          <rect width="2" height="5" className="usage-hatch" />
        </pattern>
        {[0, top / 2, top].map((usd) => (
          <g key={usd}>
            <line x2="100%" y1={y(usd)} y2={y(usd)} />
            <text x="-8" y={y(usd) + 4} textAnchor="end">
              {dollars(usd)}
            </text>
          </g>
        ))}
        {shown.map(bar)}
        <text y={y(0) + 16}>{from}</text>
        <text x="100%" y={y(0) + 16} textAnchor="end">
          {to}
        </text>
      </svg>
      <figcaption className="row wrap muted small">
        <span>
          {swatch("usage-model")} {t("usage-model-cost")}
        </span>
        <span>
          {swatch("usage-checks")} {t("usage-fallback-cost")}
        </span>
        <span>
          {swatch("usage-model", true)} {t("usage-chart-estimated")}
        </span>
        <span>
          <strong>?</strong> {t("usage-chart-unknown")}
        </span>
      </figcaption>
    </figure>
  );
}
