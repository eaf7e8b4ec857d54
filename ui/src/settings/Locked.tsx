import { Lock } from "lucide-react";
import { useText } from "../i18n";
import { useAdminPolicy } from "../state";

/** Marks what the managed config sets, and names its file. */
export function Locked() {
  const t = useText();
  const path = useAdminPolicy(({ managed }) => managed?.path ?? "");
  return (
    <span className="locked muted small">
      <Lock aria-hidden /> {t("settings-locked", { path })}
    </span>
  );
}
