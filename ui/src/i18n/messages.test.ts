import { FluentBundle, FluentResource } from "@fluent/bundle";
import { expect, test } from "vitest";
import { LANGUAGES, readCatalogue } from "./languages";
import { openCatalogue } from "./messages";

const UNUSUAL = `first=At the start
-product = Holdpoint
# A comment = not an entry
quotes = { -product } and {quoted.label}
quoted =
    Two lines,
    indented = and no entry
    .label = { ring }
ring = { $count ->
        [one] { quotes }
       *[other] { first } { missing }
    }
last = { "{" } at the end`;

const catalogues = [
  ...(await Promise.all(LANGUAGES.map(async (language) => [language, await readCatalogue(language)]))),
  ["unusual", UNUSUAL],
  ["unusual, with CRLF", UNUSUAL.replaceAll("\n", "\r\n")],
];

test.each(catalogues)("each message reads as it does when all are parsed at once: %s", (_, catalogue) => {
  const resource = new FluentResource(catalogue);
  const whole = new FluentBundle("en", { useIsolating: false });
  whole.addResource(resource);
  const ids = resource.body.map(({ id }) => id).filter((id) => whole.hasMessage(id));
  expect(ids.length).toBeGreaterThan(4);
  for (const id of ids) {
    const { bundle, patternOf } = openCatalogue("en", catalogue);
    const [pattern, expected] = [patternOf(id) ?? "missing", whole.getMessage(id)?.value ?? ""];
    expect(pattern, id).toEqual(expected);
    expect(bundle.formatPattern(pattern, {}, []), id).toBe(whole.formatPattern(expected, {}, []));
  }
});
