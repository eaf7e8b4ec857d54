import { useText } from "../i18n";
import { Badge, shortcutLabel } from "../kit";
import { inboxOf, showNextWaiting, useApp } from "../state";

/** Counts the sessions that need the user and leads to the next, also where their rows are out of sight. */
export function WaitingButton() {
  const t = useText();
  const count = useApp((app) => inboxOf(app.sessions, app.live).length);
  if (count === 0) return null;
  return (
    <button
      className="waiting-button row"
      title={`${t("app-command", { name: "nextWaiting" })} (${shortcutLabel("nextWaiting")})`}
      onClick={showNextWaiting}
    >
      <Badge tone="waiting">{t("app-waiting", { count })}</Badge>
    </button>
  );
}
