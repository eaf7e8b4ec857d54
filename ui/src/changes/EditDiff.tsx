import { useMemo, useState } from "react";
import type { Hunk } from "../backend";
import { useText } from "../i18n";
import { Button } from "../kit";
import { LineText } from "./DiffLine";
import { compare, linesOf } from "./lines";

const FIRST_LINES = 40;
const MORE_LINES = 2000;

/** Only an edit that has run has `hunks`, which say where in its file it lies. */
export function EditDiff({
  path,
  before,
  after,
  hunks,
}: {
  path: string;
  before: string;
  after: string;
  hunks?: Hunk[];
}) {
  const t = useText();
  const all = useMemo(() => (hunks ? linesOf(hunks) : compare(before, after)), [before, after, hunks]);
  const isNumbered = hunks !== undefined || before === "";
  const [shown, setShown] = useState(FIRST_LINES);
  const lines = all.slice(0, shown);
  if (all.length === 0) return <p className="muted">{t("changes-not-shown", { kind: "text" })}</p>;
  return (
    <div className="diff diff-edit" role="group" aria-label={t("changes-diff-of", { path })}>
      {lines.map((line, index) => (
        <div
          key={index}
          className="diff-line"
          data-sign={line.sign}
          data-after-gap={line.afterGap || undefined}
        >
          {isNumbered && <span className="diff-number">{line.number}</span>}
          <LineText whole lines={all} line={line} path={path} />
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
