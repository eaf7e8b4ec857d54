import type { Answer } from "../backend";
import { useText } from "../i18n";
import { LongText } from "./LongText";

function wordsOf(answer: Answer) {
  if (answer.kind === "deny") return answer.reason;
  if (answer.kind === "accept_plan_with") return answer.feedback;
  if (answer.kind !== "choose") return "";
  const pairs = Object.entries(answer.answers);
  // The card's own line has the question, if there is only one.
  return pairs.map(([question, words]) => (pairs.length > 1 ? `${question} ${words}` : words)).join("\n");
}

/** Shows what the user said to a question, a plan or an approval. */
export function UserAnswer({ answer }: { answer: Answer }) {
  const t = useText();
  const words = wordsOf(answer);
  if (!words) return null;
  return (
    <div className="user-answer">
      <span className="screen-reader">{t("transcript-you")}</span>
      <LongText text={words} lines={6} />
    </div>
  );
}
