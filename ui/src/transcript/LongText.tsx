import { useState } from "react";
import { useText } from "../i18n";
import { Button } from "../kit";
import { AnsiText } from "../tools/AnsiText";

const CHARACTERS_A_LINE = 200;

interface Props {
  text: string;
  lines?: number;
  /** The text is a tool's output, and may hold ANSI colours. */
  output?: boolean;
  /** The last lines are shown, not the first. */
  fromEnd?: boolean;
}

/** Shows a few lines of a plain text, and the rest on request. */
export function LongText({ text, lines = 40, output, fromEnd }: Props) {
  const t = useText();
  const [all, setAll] = useState(false);
  const most = lines * CHARACTERS_A_LINE;
  const part = (
    fromEnd ? text.slice(-most).split("\n").slice(-lines) : text.slice(0, most).split("\n", lines)
  ).join("\n");
  const shown = all ? text : part;
  const toggle = part.length < text.trimEnd().length && (
    <div>
      <Button small variant="quiet" aria-expanded={all} onClick={() => setAll(!all)}>
        {all ? t("transcript-show-less") : t("transcript-show-all")}
      </Button>
    </div>
  );
  return (
    <div className={output ? "long-text code-block mono" : "long-text"}>
      {fromEnd && toggle}
      {output ? <AnsiText text={shown} /> : shown}
      {!fromEnd && toggle}
    </div>
  );
}
