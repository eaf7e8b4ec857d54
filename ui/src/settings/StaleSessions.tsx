import { RotateCw } from "lucide-react";
import { useShallow } from "zustand/shallow";
import { Button, Callout } from "../kit";
import { tell, useApp } from "../state";
import { useText } from "./text";

export function StaleSessions() {
  const t = useText().stale;
  const sessions = useApp(
    useShallow((app) =>
      [...app.live.values()].flatMap((live) => (live.staleSettings && app.sessions.get(live.session)) || []),
    ),
  );
  if (sessions.length === 0) return null;
  const restart = (id: string) => void tell(id, { kind: "restart" });
  return (
    <Callout tone="accent" icon={RotateCw} role="status">
      <p>{t.about(sessions.length)}</p>
      <ul className="plain-list stack">
        {sessions.map(({ id, title, folder }) => (
          <li key={id} className="row">
            <span className="grow truncate">
              <strong>{title || t.untitled}</strong> <span className="muted">{folder}</span>
            </span>
            <Button small aria-label={`${t.restart}: ${title || t.untitled}`} onClick={() => restart(id)}>
              {t.restart}
            </Button>
          </li>
        ))}
      </ul>
      {sessions.length > 1 && (
        <div>
          <Button small onClick={() => sessions.forEach(({ id }) => restart(id))}>
            {t.restartAll}
          </Button>
        </div>
      )}
    </Callout>
  );
}
