import { RotateCw } from "lucide-react";
import { useShallow } from "zustand/shallow";
import { useText } from "../i18n";
import { Button, Callout } from "../kit";
import { tell, useApp } from "../state";

export function StaleSessions() {
  const t = useText();
  const sessions = useApp(
    useShallow((app) =>
      [...app.live.values()].flatMap((live) => (live.staleSettings && app.sessions.get(live.session)) || []),
    ),
  );
  if (sessions.length === 0) return null;
  const restart = (id: string) => void tell(id, { kind: "restart" });
  return (
    <Callout tone="accent" icon={RotateCw} role="status">
      <p>{t("settings-stale-about", { count: sessions.length })}</p>
      <ul className="plain-list stack">
        {sessions.map(({ id, title, folder }) => (
          <li key={id} className="row">
            <span className="grow truncate">
              <strong>{title || t("session-untitled")}</strong> <span className="muted">{folder}</span>
            </span>
            <Button
              small
              aria-label={`${t("settings-stale-restart")}: ${title || t("session-untitled")}`}
              onClick={() => restart(id)}
            >
              {t("settings-stale-restart")}
            </Button>
          </li>
        ))}
      </ul>
      {sessions.length > 1 && (
        <div>
          <Button small onClick={() => sessions.forEach(({ id }) => restart(id))}>
            {t("settings-stale-restart-all")}
          </Button>
        </div>
      )}
    </Callout>
  );
}
