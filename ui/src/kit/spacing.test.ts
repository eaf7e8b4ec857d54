import { expect, test } from "vitest";

const sheets = import.meta.glob<string>(["../*/*.css", "!../{review,changes}/*"], {
  query: "?raw",
  import: "default",
  eager: true,
});
const spacings = Object.entries(sheets).flatMap(([file, css]) =>
  [...css.matchAll(/^\s*(?:margin|padding|gap|row-gap|column-gap)[a-z-]*:[^;]*/gm)].map(
    ([rule]) => `${file}: ${rule.trim()}`,
  ),
);

test("every margin, padding and gap comes from the spacing scale", () => {
  // A hairline of 1px, and a length of three digits that centres a column, are no spacing.
  const hasOwnLength = (rule: string) => /(?<![\d.])(?!1px)\d{1,2}(\.\d+)?px/.test(rule);
  const hasUnknownStep = (rule: string) =>
    rule.match(/--space-\d+/g)?.some((step) => !sheets["./tokens.css"]?.includes(`${step}:`));
  expect(spacings.length).toBeGreaterThan(100);
  expect(spacings.filter((rule) => hasOwnLength(rule) || hasUnknownStep(rule))).toEqual([]);
});
