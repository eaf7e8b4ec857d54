import { useText } from "../i18n";
import { type Token, useHighlight, Visible } from "../kit";
import { type Line, SIGN_NAMES } from "./lines";

/** Each line's tokens, once they are ready. The two sides are read apart, so that each is code that makes sense. */
export function useTokens(lines: Line[], path: string): (Token[] | undefined)[] {
  const without = (sign: Line["sign"]) =>
    lines.flatMap((line) => (line.sign === sign ? [] : line.text)).join("\n");
  const before = useHighlight(without("+"), path)?.values();
  const after = useHighlight(without("-"), path)?.values();
  return lines.map(({ sign }) => {
    const old = sign === "+" ? undefined : before?.next().value;
    return sign === "-" ? old : after?.next().value;
  });
}

export function LineText({ line, tokens }: { line: Line; tokens: Token[] | undefined }) {
  const t = useText();
  return (
    <>
      <span
        className="diff-sign"
        role="img"
        aria-label={t("changes-sign", { sign: SIGN_NAMES[line.sign] })}
      />
      <code className="grow">
        {(tokens ?? [{ content: line.text }]).map(({ content, color }: Token, index) => (
          <span key={index} style={{ color }}>
            <Visible text={content} />
          </span>
        ))}
        {line.noNewline && <small className="diff-note">{t("changes-no-newline")}</small>}
      </code>
    </>
  );
}
