import { FlaskConical } from "lucide-react";
import { useMemo } from "react";
import type { Session } from "../backend";
import { RemoteHostForm } from "../connection/lazy";
import { useText } from "../i18n";
import { Details } from "../kit";
import { lastCreatedFirst, projectOf, useApp, useConnection } from "../state";
import { RehearsalForm } from "./RehearsalForm";
import { TaskForm } from "./TaskForm";
import "./start.css";

const RECENT = 8;

/** A script's folder comes last, so that a job in the background does not decide where the next task starts. */
function recentFolders(sessions: ReadonlyMap<string, Session>) {
  const real = [...sessions.values()].filter(({ rehearsal }) => !rehearsal);
  real.sort((a, b) => Number(a.isScripted) - Number(b.isScripted) || lastCreatedFirst(a, b));
  return [...new Set(real.map(projectOf))].slice(0, RECENT);
}

export function StartPage() {
  const t = useText();
  const sessions = useApp((app) => app.sessions);
  const recent = useMemo(() => recentFolders(sessions), [sessions]);
  const isLocal = useConnection((link) => link.host === null);
  const isNew = recent.length === 0;
  return (
    <div className="page">
      <div className="start stack">
        <h1>{t("start-title")}</h1>
        {isNew && <p className="muted">{t("start-intro")}</p>}
        <TaskForm recent={recent} />
        {isNew ? (
          <section className="start-way stack">
            <h2 className="row">
              <FlaskConical aria-hidden /> {t("start-rehearse")}
            </h2>
            <RehearsalForm />
          </section>
        ) : (
          <Details summary={t("start-rehearse")}>
            <RehearsalForm />
          </Details>
        )}
        {isLocal && <RemoteHostForm />}
      </div>
    </div>
  );
}
