export const HEADER =
  "| Measure | Result | Against | Its result | Ratio | Target | |\n|---|---|---|---|---|---|---|";

export const GROWTH_HEADER =
  "| Usual size | Action | Usual | Ten times that | Growth | Usual, over ssh | Ten times, over ssh |\n|---|---|---|---|---|---|---|";

/** Ten times the job may take ten times as long. The rest is room for noise. */
const LINEAR = 12;

const short = (number) => number.toLocaleString("en", { maximumSignificantDigits: 3 });

export const count = (number) => number.toLocaleString("en");

export function median(samples) {
  const sorted = samples.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** With `base`, the target is for the ratio of the samples taken in the same round; without, for the samples. */
export function line({ measure, samples, against = "", base, unit, target }) {
  const ratios = base && samples.map((sample, round) => sample / base[round]);
  const verdict = target === undefined ? "" : median(ratios ?? samples) <= target ? "met" : "**missed**";
  const compared = base ? [spread(base, unit), spread(ratios), target] : ["", "", `${target} ${unit}`];
  return `| ${[measure, spread(samples, unit), against, ...compared, verdict].join(" | ").replaceAll("  ", " ")} |`;
}

export function growthLine({ usual, what, action, unit, here, overSsh }, index) {
  const cells = ({ base, samples }) => [base, samples].map((values) => `${short(median(values))} ${unit}`);
  const growth = median(here.samples) / median(here.base);
  const size = index === 0 ? `${count(usual)} ${what}` : "";
  const judged = growth <= LINEAR ? growth.toFixed(1) : `**${growth.toFixed(1)}**`;
  return `| ${[size, action, ...cells(here), judged, ...cells(overSsh)].join(" | ")} |`;
}

function spread(samples, unit) {
  const range = `(${short(Math.min(...samples))} to ${short(Math.max(...samples))})`;
  return [short(median(samples)), unit, range].filter(Boolean).join(" ");
}
