import { CircleDashed, type LucideIcon, Minus, ShieldAlert, ShieldCheck, ShieldOff } from "lucide-react";
import type { ServerState, ServerStatus } from "../backend";
import { useFormat } from "../i18n";
import { Badge, type Tone } from "../kit";
import { useText } from "./text";

const LOOKS: Record<ServerState["value"], [LucideIcon, Tone]> = {
  enabled: [ShieldCheck, "ok"],
  disabled: [ShieldOff, "accent"],
  no_verdicts: [ShieldAlert, "danger"],
  not_checked: [CircleDashed, "neutral"],
  not_in_auto_mode: [Minus, "neutral"],
};

export function ServerBadge({ state, prefix }: { state: ServerState; prefix?: string }) {
  const t = useText();
  const [icon, tone] = LOOKS[state.value];
  const holding = state.value === "disabled" && state.reason.kind === "holding";
  return (
    <Badge icon={icon} tone={holding ? "waiting" : tone}>
      {prefix && `${prefix}: `}
      {t.values[state.value]}
    </Badge>
  );
}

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
    <span className="server-row" data-server={state.value}>
      <span className="row">
        <span className="server-label grow">{t.server}</span>
        <ServerBadge state={state} />
      </span>
      <span className="small">
        <Reason state={state} />
      </span>
      <span className="muted small">
        {gateway ?? t.noGateway} · <time dateTime={changedAt}>{t.since(format.when(changedAt))}</time>
      </span>
    </span>
  );
}
