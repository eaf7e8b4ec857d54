import Anser from "anser";
import { Visible } from "../kit";

/** Each ANSI colour maps to a colour of the theme that stays readable. */
const COLOURS: Record<string, string> = {
  red: "var(--danger)",
  green: "var(--ok)",
  yellow: "var(--ansi-yellow)",
  blue: "var(--accent)",
  magenta: "var(--shiki-token-keyword)",
  cyan: "var(--shiki-token-string)",
  black: "var(--text-muted)",
};

/** Shows a command's output with its ANSI colours. No escape sequence can hide or move text. */
export function AnsiText({ text }: { text: string }) {
  if (!text.includes("\u001b[")) return <Visible text={text} />;
  return Anser.ansiToJson(text, { use_classes: true, remove_empty: true }).map(
    ({ content, fg, decorations }, index) => (
      <span
        key={index}
        style={{
          color: COLOURS[/[a-z]+$/.exec(fg)?.[0] ?? ""],
          fontWeight: decorations.includes("bold") ? 600 : undefined,
        }}
      >
        <Visible text={content} />
      </span>
    ),
  );
}
