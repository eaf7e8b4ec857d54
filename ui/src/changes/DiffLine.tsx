import { useEffect, useState } from "react";
import { useText } from "../i18n";
import { highlight, type Token, Visible } from "../kit";
import { changedWords, type Line, SIGN_NAMES } from "./lines";

/** Lines are highlighted this many at a time, as they come into view. */
const BLOCK = 120;
/** A longer line is cut, because laying it out would hold up the window. */
const LONGEST = 5000;

type Block = (Token[] | undefined)[];
const blocks = new WeakMap<Line[], Promise<Block>[]>();

/** The two sides are read apart, so that each is code that makes sense. */
async function highlightBlock(lines: Line[], path: string): Promise<Block> {
  const without = (sign: Line["sign"]) =>
    highlight(lines.flatMap((line) => (line.sign === sign ? [] : line.text)).join("\n"), path);
  const [before, after] = [(await without("+"))?.values(), (await without("-"))?.values()];
  return lines.map(({ sign }) => {
    const old = sign === "+" ? undefined : before?.next().value;
    return sign === "-" ? old : after?.next().value;
  });
}

function useTokens(lines: Line[], line: Line, path: string) {
  const [done, setDone] = useState<{ line: Line; tokens?: Token[] }>();
  useEffect(() => {
    const block = Math.floor(line.index / BLOCK);
    // What only passes by in a scroll is left plain.
    const timer = setTimeout(() => {
      const known = blocks.get(lines) ?? [];
      blocks.set(lines, known);
      known[block] ??= highlightBlock(lines.slice(block * BLOCK, (block + 1) * BLOCK), path);
      void known[block].then((tokens) => setDone({ line, tokens: tokens[line.index % BLOCK] }));
    }, 100);
    return () => clearTimeout(timer);
  }, [lines, line, path]);
  return done?.line.text === line.text ? done.tokens : undefined;
}

/** Cuts the tokens where a changed stretch begins or ends. */
function pieces(tokens: Token[], changed: [number, number][]) {
  let end = 0;
  return tokens.flatMap(({ content, color }) => {
    const start = end;
    end += content.length;
    const cuts = [start, ...changed.flat().filter((cut) => start < cut && cut < end), end];
    return cuts.slice(0, -1).map((from, index) => ({
      color,
      content: content.slice(from - start, (cuts[index + 1] ?? end) - start),
      isChanged: changed.some(([first, last]) => first <= from && from < last),
    }));
  });
}

/** `line` is one of `lines`. */
export function LineText({
  lines,
  line,
  path,
  whole,
}: {
  lines: Line[];
  line: Line;
  path: string;
  whole?: boolean;
}) {
  const t = useText();
  const tokens = useTokens(lines, line, path);
  const cut = whole ? 0 : line.text.length - LONGEST;
  const shown = cut > 0 ? [{ content: line.text.slice(0, LONGEST) }] : (tokens ?? [{ content: line.text }]);
  return (
    <>
      <span
        className="diff-sign"
        role="img"
        aria-label={t("changes-sign", { sign: SIGN_NAMES[line.sign] })}
      />
      <code className="grow">
        {pieces(shown, changedWords(line)).map(({ content, color, isChanged }, index) => (
          <span key={index} style={{ color }} className={isChanged ? "diff-word" : undefined}>
            <Visible text={content} />
          </span>
        ))}
        {cut > 0 && <small className="diff-note">{t("changes-line-cut", { count: cut })}</small>}
        {line.noNewline && <small className="diff-note">{t("changes-no-newline")}</small>}
      </code>
    </>
  );
}
