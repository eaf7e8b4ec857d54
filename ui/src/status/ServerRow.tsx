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

/** Shows the "Auto mode server" row: its value, its reason, the gateway and the time it changed. */
export function ServerRow({ status: { state, gateway, changedAt } }: { status: ServerStatus }) {
  const t = useText();
  const format = useFormat();
  return (
    <span className="server-row muted small" data-server={state.value}>
      <span className="row">
        <span className="grow">{t("status-server")}</span>
        <strong>{t("status-value", { value: state.value })}</strong>
      </span>
      <span>
        <Reason state={state} />
      </span>
      <span>
        {gateway ?? t("status-no-gateway")} ·{" "}
        <time dateTime={changedAt}>{t("status-since", { time: format.when(changedAt) })}</time>
      </span>
    </span>
  );
}
