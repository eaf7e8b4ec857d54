import {
  Circle,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleSlash,
  Gauge,
  Play,
  RefreshCw,
} from "lucide-react";
import type { Activity, Todo } from "../backend";
import { useFormat, useText } from "../i18n";
import { Button, Callout } from "../kit";
import {
  showStatus,
  tellAndFocusComposer,
  tellWithRestart,
  useBackgroundWork,
  useLive,
  useSession,
} from "../state";
import { BudgetWarning, BUDGET_WARNING_SHARE } from "../status/Budget";

/** Shows what the session is doing now, above its composer. */
export function Progress({ session }: { session: string }) {
  const t = useText();
  const format = useFormat();
  const live = useLive(session);
  const limit = (live?.budget?.used ?? 0) >= BUDGET_WARNING_SHARE ? null : live?.rateLimit;
  const activity = live?.activity.kind ?? "idle";
  const { unfinished, todos = [] } = useSession(session) ?? {};
  const work = useBackgroundWork(session);
  return (
    <>
      <div className="progress row wrap muted small" role="status" data-activity={activity}>
        {live && live.asks.length === 0 && <ActivityLine activity={live.activity} />}
        {unfinished && activity === "idle" && (
          <>
            <CircleSlash aria-hidden /> {t("session-unfinished", { unfinished })}
            {unfinished === "interrupted" && (
              <Button small icon={Play} onClick={() => tellAndFocusComposer(session, { kind: "go_on" })}>
                {t("session-go-on")}
              </Button>
            )}
            {unfinished === "failed" && (
              <Button small icon={RefreshCw} onClick={() => tellAndFocusComposer(session, { kind: "go_on" })}>
                {t("retry")}
              </Button>
            )}
            {/* Background work keeps the old process, which does not know the changed settings. */}
            {unfinished === "failed" && work && live?.staleSettings && (
              <Button small onClick={() => tellWithRestart(session, { kind: "restart" })}>
                {t("session-restart-for-settings")}
              </Button>
            )}
          </>
        )}
        <span className="grow" />
        {work && (
          <Button small variant="quiet" onClick={() => showStatus()}>
            {work}
          </Button>
        )}
      </div>
      {live?.budget && <BudgetWarning budget={live.budget} />}
      {limit && (
        <Callout tone={limit.reached ? "danger" : "neutral"} icon={Gauge} role="status">
          {limit.reached ? t("session-limit-reached") : t("session-limit-near")}{" "}
          {limit.resetsAt && t("session-resets", { at: format.when(limit.resetsAt) })}
        </Callout>
      )}
      {todos.length > 0 && <Todos todos={todos} />}
    </>
  );
}

function ActivityLine({ activity }: { activity: Activity }) {
  const t = useText();
  const format = useFormat();
  if (activity.kind === "idle") return null;
  if (activity.kind === "retrying") {
    return (
      <>
        <RefreshCw aria-hidden />{" "}
        {t("session-retrying", {
          status: activity.status ?? "none",
          attempt: activity.attempt,
          of: activity.of,
          at: format.time(activity.at),
        })}
      </>
    );
  }
  return (
    <>
      <CircleDashed className="progress-pulse" aria-hidden />{" "}
      {t("session-activity", { activity: activity.kind })}
    </>
  );
}

const TODO_ICONS = { pending: Circle, in_progress: CircleDot, completed: CircleCheck };

function Todos({ todos }: { todos: Todo[] }) {
  const t = useText();
  const done = todos.filter(({ status }) => status === "completed").length;
  const current = todos.find(({ status }) => status === "in_progress");
  return (
    <details className="todos">
      <summary className="truncate">
        {t("session-todos", { done, all: todos.length })}{" "}
        {current && <span className="muted">· {current.content}</span>}
      </summary>
      <ul className="plain-list" tabIndex={0}>
        {todos.map(({ content, status }, index) => {
          const Icon = TODO_ICONS[status];
          return (
            <li key={index} className="row" data-status={status}>
              <Icon role="img" aria-label={t("session-todo", { status })} /> {content}
            </li>
          );
        })}
      </ul>
    </details>
  );
}
