import { useState } from "react";
import { useText } from "../i18n";
import { Button, Visible } from "../kit";

const CHARACTERS_A_LINE = 200;

/** Plain text whose first lines show until the rest is asked for. `output` comes from a tool. */
export function LongText({ text, lines = 40, output }: { text: string; lines?: number; output?: boolean }) {
  const t = useText();
  const [all, setAll] = useState(false);
  const start = text
    .slice(0, lines * CHARACTERS_A_LINE)
    .split("\n", lines)
    .join("\n");
  const shown = all ? text : start;
  return (
    <div className={output ? "long-text code-block mono" : "long-text"}>
      {output ? <Visible text={shown} /> : shown}
      {start.length < text.trimEnd().length && (
        <div>
          <Button small variant="quiet" aria-expanded={all} onClick={() => setAll(!all)}>
            {all ? t("transcript-show-less") : t("transcript-show-all")}
          </Button>
        </div>
      )}
    </div>
  );
}
