import "./classifier.css";
import { useText } from "./text";

export const EVAL_COMMAND = "holdpoint classifier eval";

/** What the user has to know before choosing the built-in classifier. */
export function Statement() {
  const t = useText().statement;
  return (
    <ul className="classifier-statement">
      <li>{t.whose}</li>
      <li>{t.billed}</li>
      <li>
        {t.accuracy} <code className="classifier-command">{EVAL_COMMAND}</code>
      </li>
      <li>{t.scope}</li>
    </ul>
  );
}
