import { type Live } from "../backend";
import { useText } from "../i18n";
import { Button, Details, Visible } from "../kit";
import { tell } from "../state";
import { RunningOutput } from "../tools/RunningOutput";

/** Lists a session's background tasks and schedules. */
export function BackgroundTasks({ live: { session, tasks, schedules, scheduled } }: { live: Live }) {
  const t = useText();
  if (tasks.length + schedules === 0) return null;
  const unlisted = schedules - scheduled.length;
  return (
    <section className="status-list" aria-label={t("status-tasks")}>
      <h3 className="eyebrow">{t("status-tasks")}</h3>
      {tasks.map(({ id, description }) => (
        <div key={id}>
          <div className="row">
            <span className="grow truncate" title={description}>
              <Visible text={description} />
            </span>
            <Button small onClick={() => void tell(session, { kind: "stop_task", id })}>
              {t("status-stop")}
            </Button>
          </div>
          <Details summary={t("status-log")}>
            <RunningOutput session={session} id={id} lines={30} empty={t("status-log-empty")} />
          </Details>
        </div>
      ))}
      {scheduled.map(({ id, prompt, schedule, recurring }) => (
        <div key={id} className="row">
          <span className="grow">
            <span className="status-prompt truncate" title={prompt}>
              <Visible text={prompt} />
            </span>
            <span className="muted small">
              {t("status-schedule", { schedule, repeats: recurring ? "yes" : "no" })}
            </span>
          </span>
          <Button
            small
            title={t("status-stop-schedule")}
            onClick={() => void tell(session, { kind: "stop_schedule", id })}
          >
            {t("status-stop")}
          </Button>
        </div>
      ))}
      {unlisted > 0 && <p className="row">{t("session-schedules", { schedules: unlisted })}</p>}
    </section>
  );
}
