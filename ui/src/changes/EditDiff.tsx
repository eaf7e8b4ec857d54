import { useMemo, useState } from "react";
import { useText } from "../i18n";
import { Button } from "../kit";
import { LineText, useTokens } from "./DiffLine";
import { compare } from "./lines";

const FIRST_LINES = 40;
const MORE_LINES = 2000;

/** It has no line numbers, because an edit does not say where in its file it lies. */
export function EditDiff({ path, before, after }: { path: string; before: string; after: string }) {
  const t = useText();
  const all = useMemo(() => compare(before, after), [before, after]);
  const [shown, setShown] = useState(FIRST_LINES);
  const lines = all.slice(0, shown);
  const tokens = useTokens(lines, path);
  if (all.length === 0) return <p className="muted">{t("changes-not-shown", { kind: "text" })}</p>;
  return (
    <div className="diff diff-edit" role="group" aria-label={t("changes-diff-of", { path })}>
      {lines.map((line, index) => (
        <div key={index} className="diff-line" data-sign={line.sign}>
          <LineText line={line} tokens={tokens[index]} />
        </div>
      ))}
      {all.length > shown && (
        <Button small variant="quiet" onClick={() => setShown(shown + MORE_LINES)}>
          {t("changes-show-more", { count: Math.min(all.length - shown, MORE_LINES) })}
        </Button>
      )}
    </div>
  );
}
