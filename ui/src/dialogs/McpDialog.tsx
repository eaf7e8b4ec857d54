import { type FormEvent, useState } from "react";
import { call, type McpCommand, type McpServer, openLink } from "../backend";
import { useText } from "../i18n";
import {
  Button,
  Field,
  Modal,
  ProblemView,
  Switch,
  useBackendQuery,
  useInterval,
  useOperation,
  Visible,
} from "../kit";
import { useLive } from "../state";
import { McpBadge } from "../status/McpBadge";
import "./dialogs.css";
import { useHiddenForTrust } from "./useHiddenForTrust";

export function McpDialog({ session, onClose }: { session: string; onClose: () => void }) {
  const t = useText();
  const load = useBackendQuery("mcp_servers", { session });
  const servers = useLive(session)?.mcp ?? [];
  // Claude Code does not announce a server's changes.
  useInterval(1500, load.reload, load.data !== undefined);
  if (useHiddenForTrust(session, load, onClose)) return null;
  return (
    <Modal wide title={t("status-mcp")} onClose={onClose}>
      <ProblemView problem={load.problem} />
      {load.loading && servers.length === 0 && <p className="muted">{t("permissions-loading")}</p>}
      {load.data?.length === 0 && <p>{t("mcp-empty")}</p>}
      {servers.map((server) => (
        <Server key={server.name} session={session} server={server} />
      ))}
    </Modal>
  );
}

function Server({ session, server: { name, status, error } }: { session: string; server: McpServer }) {
  const t = useText();
  const { run, busy, problem } = useOperation(["order_mcp", session, name], name);
  const [signingIn, setSigningIn] = useState(false);
  const [url, setUrl] = useState("");
  const order = (order: McpCommand) =>
    void run(async () => {
      const page = await call("order_mcp", { session, server: name, order });
      setSigningIn(page !== null);
      if (page) await openLink(page);
    });
  const finish = (event: FormEvent) => {
    event.preventDefault();
    order({ kind: "finish_sign_in", url: url.trim() });
  };
  return (
    <section className="mcp-server stack" aria-label={name}>
      <div className="row wrap">
        <div className="grow">
          <Switch
            label={name}
            checked={status !== "disabled"}
            disabled={busy}
            onChange={(on) => order({ kind: "switch", on })}
          />
        </div>
        <McpBadge status={status} />
        {status === "needs-auth" && (
          <Button small variant="primary" disabled={busy} onClick={() => order({ kind: "sign_in" })}>
            {t("sign-in")}
          </Button>
        )}
        {status !== "disabled" && (
          <Button small disabled={busy} onClick={() => order({ kind: "reconnect" })}>
            {t("mcp-reconnect")}
          </Button>
        )}
      </div>
      {error && !problem && (
        <p className="code-block mono">
          <Visible text={error} />
        </p>
      )}
      {signingIn && status === "needs-auth" && (
        <form onSubmit={finish}>
          <Field label={t("mcp-address")} hint={t("mcp-address-hint")}>
            <input value={url} onChange={({ target }) => setUrl(target.value)} />
          </Field>
        </form>
      )}
      <ProblemView problem={problem} />
    </section>
  );
}
