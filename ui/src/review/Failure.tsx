import { CircleAlert } from "lucide-react";
import type { Problem } from "../backend";
import { useFormat, useText } from "../i18n";
import { Button, Callout, ProblemView, quote } from "../kit";
import { appendToDraft } from "../state";
import { LongText } from "../transcript/LongText";

/** What git or a hook printed is shown as output, and can be passed on to Claude. */
export function Failure({
  session,
  problem,
  onDismiss,
}: {
  session: string;
  problem: Problem;
  onDismiss: () => void;
}) {
  const t = useText();
  const format = useFormat();
  const [title, ...lines] = format.text(problem.message).split("\n");
  const output = lines.join("\n");
  if (problem.code !== "git_refused" || !output)
    return <ProblemView problem={problem} onDismiss={onDismiss} />;
  return (
    <Callout tone="danger" icon={CircleAlert} role="alert" onDismiss={onDismiss}>
      <div className="row">
        <p className="grow">{title}</p>
        <Button small onClick={() => appendToDraft(session, `${title}\n${quote(output)}\n\n`)}>
          {t("review-to-message")}
        </Button>
      </div>
      <LongText output fromEnd text={output} lines={8} />
    </Callout>
  );
}
