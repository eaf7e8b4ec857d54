import { RefreshCw } from "lucide-react";
import { memo, type ReactNode, useDeferredValue, useMemo } from "react";
import { Virtualizer } from "virtua";
import { CheckGateway, SessionCost } from "../app/features";
import type { Live, Session } from "../backend";
import { Badge, Button, Callout, Details, type Tone, Visible } from "../kit";
import { useText as useSessionText } from "../session/text";
import { newestFirst, showSession, tell, useApp, useLive, useSession } from "../state";
import { checksOf } from "./checks";
import { ChecksChip, ChecksSummary } from "./ChecksChip";
import { ServerRow } from "./ServerRow";
import { useText } from "./text";
import { TryServerChecks } from "./TryServerChecks";

export function StatusPanel({ id }: { id: string }) {
  const t = useText();
  const session = useSession(id);
  const live = useLive(id);
  if (!session) return null;
  const { state } = session.server;
  const billed = session.continued || checksOf(state, undefined) === "billed";
  return (
    <div className="status">
      <div className="status-selected" role="group" aria-label={t.thisSession} tabIndex={0}>
        <section className="stack">
          <ChecksSummary session={session} />
          <div className="status-actions row wrap">
            <CheckGateway session={id} />
            <TryServerChecks key={id} session={id} offered={billed} />
          </div>
          <ServerRow status={session.server} />
          {live?.untestedVersion && <Callout>{t.untested(session.claudeVersion ?? "")}</Callout>}
          {live?.staleSettings && (
            <Callout tone="accent" icon={RefreshCw}>
              <p>{t.stale}</p>
              <div>
                <Button small onClick={() => void tell(id, { kind: "restart" })}>
                  {t.restart}
                </Button>
              </div>
            </Callout>
          )}
        </section>
        {live && <Tasks live={live} />}
        <section>
          <SessionCost session={id} />
        </section>
        {live && <McpServers live={live} />}
        <Facts session={session} />
      </div>
      <OtherSessions except={id} />
    </div>
  );
}

function Facts({ session }: { session: Session }) {
  const t = useText();
  const facts: [string, ReactNode][] = [
    [t.mode, t.modes[session.mode]],
    [t.model, session.model ?? session.chosenModel ?? t.notStarted],
    [t.version, session.claudeVersion ?? t.notStarted],
    [t.profile, session.profile],
    [t.folder, session.folder],
    [t.branch, session.worktree?.branch],
  ];
  return (
    <section>
      <Details summary={t.details}>
        {" "}
        <dl className="status-facts small">
          {facts
            .filter(([, value]) => value)
            .map(([name, value]) => (
              <div key={name}>
                <dt className="muted">{name}</dt>
                <dd>{value}</dd>
              </div>
            ))}
        </dl>
      </Details>
    </section>
  );
}

function Tasks({ live: { session, tasks, schedules } }: { live: Live }) {
  const t = useText();
  const words = useSessionText();
  if (tasks.length + schedules === 0) return null;
  return (
    <section className="status-list" aria-label={t.tasks}>
      <h3 className="eyebrow">{t.tasks}</h3>
      {tasks.map(({ id, description }) => (
        <div key={id} className="row">
          <span className="grow truncate" title={description}>
            <Visible text={description} />
          </span>
          <Button small onClick={() => void tell(session, { kind: "stop_task", id })}>
            {t.stop}
          </Button>
        </div>
      ))}
      {schedules > 0 && <p className="row">{words.schedules(schedules)}</p>}
    </section>
  );
}

const MCP_TONES: Record<string, Tone> = { connected: "ok", failed: "danger", "needs-auth": "danger" };

function McpServers({ live: { mcp } }: { live: Live }) {
  const t = useText();
  if (mcp.length === 0) return null;
  return (
    <section className="status-list" aria-label={t.mcp}>
      <h3 className="eyebrow">{t.mcp}</h3>
      {mcp.map(({ name, status }) => (
        <div key={name} className="row">
          <span className="grow truncate">{name}</span>
          <Badge tone={MCP_TONES[status]}>{t.mcpStatus(status)}</Badge>
        </div>
      ))}
    </section>
  );
}

function OtherSessions({ except }: { except: string }) {
  const t = useText();
  const sessions = useDeferredValue(useApp((app) => app.sessions));
  const others = useMemo(
    () => [...sessions.values()].filter(({ id, archived }) => id !== except && !archived).sort(newestFirst),
    [sessions, except],
  );
  if (others.length === 0) return null;
  return (
    <section className="status-others" aria-label={t.otherSessions}>
      <h3 className="eyebrow">{t.otherSessions}</h3>
      <div>
        <Virtualizer data={others}>
          {(session) => <OtherSession key={session.id} session={session} />}
        </Virtualizer>
      </div>
    </section>
  );
}

const OtherSession = memo(function OtherSession({ session }: { session: Session }) {
  const { untitled } = useSessionText();
  return (
    <button className="status-other" onClick={() => showSession(session.id)}>
      <span className="row">
        <strong className="grow truncate">{session.title || untitled}</strong>
        <ChecksChip short session={session} />
      </span>
      <ServerRow status={session.server} />
    </button>
  );
});
