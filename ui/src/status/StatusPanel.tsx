import { RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import { useShallow } from "zustand/react/shallow";
import type { Live, Session } from "../backend";
import { CheckGateway } from "../doctor/lazy";
import { useText } from "../i18n";
import { Button, Callout, Details } from "../kit";
import {
  isActive,
  lastCreatedFirst,
  showDialog,
  showSession,
  tellWithRestart,
  useAdminPolicy,
  useApp,
  useLive,
  useSession,
} from "../state";
import { SessionCost } from "../usage/lazy";
import { BackgroundTasks } from "./BackgroundTasks";
import { BudgetSection } from "./Budget";
import { ChecksSummary, needsAttention } from "./ChecksChip";
import { McpBadge } from "./McpBadge";
import { ServerRow } from "./ServerRow";
import { TryServerChecks } from "./TryServerChecks";

export function StatusPanel({ id }: { id: string }) {
  const t = useText();
  const session = useSession(id);
  const live = useLive(id);
  const { telemetry } = useAdminPolicy();
  if (!session) return null;
  const { state, next } = session.server;
  const hasFallenBack = state.value === "disabled" && ["continued", "setting"].includes(state.reason.kind);
  const billed = session.consent !== null || next === "billed" || hasFallenBack;
  return (
    <>
      <div className="status-selected" role="group" aria-label={t("status-this-session")} tabIndex={0}>
        <section className="stack">
          <ChecksSummary session={session} />
          <div className="status-actions row wrap">
            {needsAttention(next) && <CheckGateway session={id} />}
            <TryServerChecks key={id} session={id} offered={billed} />
          </div>
          <ServerRow name={t("status-server")} status={session.server} />
          {live?.untestedVersion && (
            <Callout>{t("status-untested", { version: session.claudeVersion ?? "" })}</Callout>
          )}
          {live?.staleSettings && (
            <Callout tone="accent" icon={RefreshCw}>
              <p>{t("status-stale")}</p>
              <div>
                <Button small onClick={() => tellWithRestart(id, { kind: "restart" })}>
                  {t("status-restart")}
                </Button>
              </div>
            </Callout>
          )}
        </section>
        {live && <BackgroundTasks live={live} />}
        {live && <BudgetSection live={live} />}
        {live && <McpServers live={live} />}
        {telemetry && !session.rehearsal && (
          <section className="muted small">{t("status-telemetry", { address: telemetry })}</section>
        )}
        <section className="stack">
          <SessionCost session={id} />
          <Facts session={session} />
        </section>
      </div>
      <OtherSessions except={id} />
    </>
  );
}

function Facts({ session }: { session: Session }) {
  const t = useText();
  const defaultProfile = useAdminPolicy(({ managed }) => managed?.defaultProfile);
  const facts: [string, ReactNode][] = [
    [t("status-mode"), t("status-mode-name", { mode: session.mode })],
    [t("status-model"), session.model ?? session.chosenModel ?? t("status-not-started")],
    [t("status-version"), session.claudeVersion ?? t("status-not-started")],
    [t("status-profile"), session.profile ?? defaultProfile],
    [t("status-folder"), session.folder],
    [t("status-branch"), session.branch ?? session.worktree?.branch],
  ];
  return (
    <Details summary={t("status-details")}>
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
      {!needsAttention(session.server.next) && (
        <div>
          <CheckGateway session={session.id} />
        </div>
      )}
    </Details>
  );
}

function McpServers({ live: { session, mcp } }: { live: Live }) {
  const t = useText();
  if (mcp.length === 0) return null;
  return (
    <section className="status-list" aria-label={t("status-mcp")}>
      <h3 className="eyebrow">{t("status-mcp")}</h3>
      {mcp.map(({ name, status }) => (
        <button key={name} className="status-server row" onClick={() => showDialog({ kind: "mcp", session })}>
          <span className="grow truncate">{name}</span>
          <McpBadge status={status} />
        </button>
      ))}
    </section>
  );
}

function OtherSessions({ except }: { except: string }) {
  const t = useText();
  const others = useApp(
    useShallow(({ sessions, live }) =>
      [...sessions.values()]
        .filter((session) => session.id !== except && isActive(session, live.get(session.id)))
        .sort(lastCreatedFirst),
    ),
  );
  if (others.length === 0) return null;
  return (
    <section className="status-others" aria-label={t("status-other-sessions")}>
      <h3 className="eyebrow">{t("status-other-sessions")}</h3>
      {others.map(({ id, title, server }) => (
        <button key={id} className="status-other" onClick={() => showSession(id)}>
          <ServerRow name={title || t("session-untitled")} status={server} />
        </button>
      ))}
    </section>
  );
}
