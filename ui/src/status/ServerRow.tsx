import type { ServerState, ServerStatus } from "../backend";
import { useFormat, useText } from "../i18n";

function Reason({ state }: { state: ServerState }) {
  const t = useText();
  const format = useFormat();
  switch (state.value) {
    case "enabled":
      return t("status-enabled");
    case "not_checked":
      return t("status-not-checked");
    case "not_in_auto_mode":
      return state.refused ? t("status-refused") : t("status-other-mode");
    case "no_verdicts":
      return t("status-no-verdict", { cause: state.cause });
    case "disabled": {
      const { reason } = state;
      if (reason.kind === "setting")
        return t("status-setting", { setting: reason.setting, source: format.text(reason.source) });
      return reason.kind === "continued"
        ? t("status-continued", { consent: reason.consent })
        : t("status-disabled", { reason: reason.kind });
    }
  }
}

/** Shows a session's Auto mode server state under a name: its value, its reason, the gateway and the time it changed. */
export function ServerRow({ name, status }: { name: string; status: ServerStatus }) {
  const t = useText();
  const format = useFormat();
  const { state, gateway, changedAt } = status;
  return (
    <span className="server-row" data-server={state.value}>
      <span className="row">
        <span className="grow truncate">{name}</span>
        <strong className="small">{t("status-value", { value: state.value })}</strong>
      </span>
      <span className="muted small">
        <Reason state={state} />{" "}
        <span className="server-route">
          {gateway && `${gateway} · `}
          <time dateTime={changedAt}>{format.briefly(changedAt)}</time>
        </span>
      </span>
    </span>
  );
}
