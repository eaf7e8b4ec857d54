import { useText } from "../i18n";
import "./classifier.css";

export const EVAL_COMMAND = "holdpoint classifier eval";

/** Lists what the user has to know before choosing the built-in classifier. */
export function BuiltInDisclosure() {
  const t = useText();
  return (
    <ul className="classifier-statement">
      <li>{t("classifier-statement-whose")}</li>
      <li>{t("classifier-statement-billed")}</li>
      <li>
        {t("classifier-statement-accuracy")} <code className="classifier-command">{EVAL_COMMAND}</code>
      </li>
      <li>{t("classifier-statement-scope")}</li>
    </ul>
  );
}
