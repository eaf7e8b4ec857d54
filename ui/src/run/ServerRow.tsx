import { CircleAlert, CircleStop, Globe, Hourglass, Play, Square, X } from "lucide-react";
import { useState } from "react";
import { call, type DevServer } from "../backend";
import { useFormat, useText } from "../i18n";
import { Button, IconButton, ProblemView, useBackendQuery, useInterval, useOperation, Visible } from "../kit";
import { Address } from "./Address";
import { CommandText } from "./CommandText";
import { askClaude, Output } from "./Output";
import { acceptShown } from "./useCommands";

const ICONS = {
  stopped: CircleStop,
  ended: CircleStop,
  starting: Hourglass,
  running: Globe,
  crashed: CircleAlert,
};
const LOG_INTERVAL_MS = 700;

export const isUp = ({ state }: DevServer) => state.kind === "starting" || state.kind === "running";

interface Props {
  session: string;
  server: DevServer;
  /** In the list of all servers, each shows its command. */
  listed?: boolean;
  onStarted?: () => void;
}

/** Shows a server's state, its address and its log. */
export function ServerRow({ session, server, listed, onStarted }: Props) {
  const t = useText();
  const format = useFormat();
  const { name, command, state, address } = server;
  const { run, busy, problem } = useOperation(["server", session, name], name);
  const [wantsLog, setWantsLog] = useState<boolean>();
  const showsLog = wantsLog ?? state.kind === "crashed";
  const log = useBackendQuery(
    "server_log",
    showsLog ? { session, name } : null,
    ({ kind }) => kind === "commands_changed",
  );
  useInterval(LOG_INTERVAL_MS, log.reload, showsLog && isUp(server));

  const reason = state.kind === "crashed" ? format.text(state.reason) : "";
  const start = async () => {
    const started = await run(async () => {
      await acceptShown(session, command);
      await call("start_server", { session, name });
    });
    if (started) onStarted?.();
  };
  const stop = () => void run(() => call("stop_server", { session, name }));
  const handOver = async () => {
    const output = await call("server_log", { session, name });
    askClaude(session, t("run-server-request"), command?.text ?? "", reason, output);
  };
  const Icon = ICONS[state.kind];
  return (
    <section className="run-server stack" data-state={state.kind} aria-label={t("run-server", { name })}>
      <div className="row wrap">
        <Icon aria-hidden />
        <strong className="run-name truncate">
          <Visible text={name} />
        </strong>
        {(command || isUp(server)) && (
          <span className="muted" role="status">
            {t("run-server-state", { state: state.kind })}
          </span>
        )}
        {address && <Address key={address} address={address} />}
        <span className="grow" />
        {state.kind === "crashed" && (
          <Button small disabled={busy} onClick={() => void run(handOver)}>
            {t("run-ask-claude")}
          </Button>
        )}
        {state.kind !== "stopped" && (
          <Button small variant="quiet" aria-expanded={showsLog} onClick={() => setWantsLog(!showsLog)}>
            {t("run-log")}
          </Button>
        )}
        {isUp(server) && (
          <Button small icon={Square} disabled={busy} onClick={stop}>
            {t("run-stop")}
          </Button>
        )}
        {!isUp(server) && command && (
          <Button small icon={Play} disabled={busy} onClick={() => void start()}>
            {command.accepted ? t("run") : t("run-accept-and-run")}
          </Button>
        )}
        {!isUp(server) && !listed && <IconButton small icon={X} label={t("close")} onClick={stop} />}
      </div>
      {command && (listed || (!command.accepted && !isUp(server))) && <CommandText command={command} />}
      {showsLog && log.data?.trim() === "" && <p className="muted small">{t("run-log-empty")}</p>}
      {showsLog && <Output text={log.data ?? ""} />}
      {reason && <p className="run-reason">{reason}</p>}
      <ProblemView problem={problem} />
    </section>
  );
}
