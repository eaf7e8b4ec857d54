import { useText } from "../i18n";
import { quote, Visible } from "../kit";
import { tellAndFocusComposer } from "../state";

/** A message passes on this much of an output's end. */
const QUOTED_CHARACTERS = 8000;

/** A progress bar writes over its own line, so only what it wrote last counts. */
function settled(output: string) {
  const lines = output.trimEnd().split(/\r*\n/);
  return lines.map((line) => line.slice(line.lastIndexOf("\r") + 1)).join("\n");
}

/** Shows what a command has printed, scrolled to its end. */
export function Output({ text }: { text: string }) {
  const t = useText();
  if (!text.trim()) return null;
  return (
    <div className="run-output code-block mono" role="group" aria-label={t("run-output")} tabIndex={0}>
      <div>
        <Visible text={settled(text)} />
      </div>
    </div>
  );
}

/** Sends a failure to the session. The repository's words are quoted, so they never count as the user's. */
export function askClaude(session: string, request: string, command: string, reason: string, output: string) {
  const material = [command && `$ ${command}`, settled(output).slice(-QUOTED_CHARACTERS), reason];
  const text = `${request}\n\n${quote(material.filter(Boolean).join("\n"))}`;
  tellAndFocusComposer(session, { kind: "send", text, images: [] });
}
