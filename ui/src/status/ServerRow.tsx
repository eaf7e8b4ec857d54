import type { ServerState, ServerStatus } from "../backend";
import { useFormat } from "../i18n";
import { useText } from "./text";

function Reason({ state }: { state: ServerState }) {
  const t = useText();
  const format = useFormat();
  switch (state.value) {
    case "enabled":
      return t.enabled;
    case "not_checked":
      return t.notChecked;
    case "not_in_auto_mode":
      return state.refused ? t.refused : t.otherMode;
    case "no_verdicts":
      return t.noVerdict[state.cause];
    case "disabled": {
      const { reason } = state;
      if (reason.kind === "setting") return t.setting(reason.setting, format.text(reason.source));
      return reason.kind === "continued" ? t.continued[reason.consent] : t.disabled[reason.kind];
    }
  }
}

/** The "Auto mode server" row: its value, its reason, the gateway and the time it changed. */
export function ServerRow({ status: { state, gateway, changedAt } }: { status: ServerStatus }) {
  const t = useText();
  const format = useFormat();
  return (
    <span className="server-row muted small" data-server={state.value}>
      <span className="row">
        <span className="grow">{t.server}</span>
        <strong>{t.values[state.value]}</strong>
      </span>
      <span>
        <Reason state={state} />
      </span>
      <span>
        {gateway ?? t.noGateway} · <time dateTime={changedAt}>{t.since(format.when(changedAt))}</time>
      </span>
    </span>
  );
}
