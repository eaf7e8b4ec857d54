import { type KeyboardEvent, memo, useMemo, useState } from "react";
import type { Hunk } from "../backend";
import { useText } from "../i18n";
import { LineText, useTokens } from "./DiffLine";
import { type Line, linesOf } from "./lines";

interface Props {
  path: string;
  hunks: Hunk[];
  onComment: (path: string, line: Line, from: HTMLElement) => void;
}

const MOVES: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  PageDown: 20,
  PageUp: -20,
  End: Infinity,
  Home: -Infinity,
};

/** One stop for Tab; the arrow keys move among the lines. */
function Lines({ path, hunks, onComment }: Props) {
  const t = useText();
  const lines = useMemo(() => linesOf(hunks), [hunks]);
  const tokens = useTokens(lines, path);
  const [current, setCurrent] = useState(0);
  const within = (index: number) => Math.max(0, Math.min(index, lines.length - 1));

  const move = (event: KeyboardEvent<HTMLElement>) => {
    const step = MOVES[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const next = within(within(current) + step);
    event.currentTarget.querySelectorAll<HTMLElement>(".diff-line")[next]?.focus();
  };

  return (
    <div className="diff" role="group" aria-label={t("changes-diff-of", { path })} onKeyDown={move}>
      {lines.map((line, index) => (
        <button
          key={index}
          type="button"
          className="diff-line"
          data-sign={line.sign}
          data-after-gap={line.afterGap || undefined}
          tabIndex={index === within(current) ? 0 : -1}
          onFocus={() => setCurrent(index)}
          onClick={(event) => {
            // A drag that selected text ends in a click too.
            if (event.detail === 0 || getSelection()?.isCollapsed !== false)
              onComment(path, line, event.currentTarget);
          }}
        >
          <span className="diff-number">{line.number}</span>
          <LineText line={line} tokens={tokens[index]} />
        </button>
      ))}
    </div>
  );
}

/** Every refresh brings new objects, mostly with the same lines. */
export const FileLines = memo(
  Lines,
  (a, b) =>
    a.path === b.path && a.onComment === b.onComment && JSON.stringify(a.hunks) === JSON.stringify(b.hunks),
);
