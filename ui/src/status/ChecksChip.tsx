import {
  Box,
  CircleDashed,
  CirclePause,
  Coins,
  type LucideIcon,
  Minus,
  ShieldAlert,
  ShieldCheck,
} from "lucide-react";
import type { NextCheck, Session } from "../backend";
import { type Translate, useText } from "../i18n";
import { Badge, type Tone } from "../kit";

const APPEARANCES: Record<NextCheck, [LucideIcon, Tone]> = {
  free: [ShieldCheck, "ok"],
  billed: [Coins, "accent"],
  held: [CirclePause, "waiting"],
  will_hold: [CirclePause, "neutral"],
  no_verdicts: [ShieldAlert, "danger"],
  not_yet: [CircleDashed, "neutral"],
  not_used: [Minus, "neutral"],
  sandbox: [Box, "ok"],
};

/** Returns the chip's words, icon and tone. It is quiet unless a check costs something or an action cannot run. */
function chipOf(t: Translate, session: Session) {
  const checks = session.server.next;
  const [icon, tone] = APPEARANCES[checks];
  return { text: t("status-chip", { checks }), icon, tone, isQuiet: !needsAttention(checks) };
}

export const needsAttention = (checks: NextCheck) =>
  ["billed", "held", "will_hold", "no_verdicts"].includes(checks);

/** Shows whether a session's checks are free. */
export function ChecksChip({ session }: { session: Session }) {
  const { text, icon, tone, isQuiet } = chipOf(useText(), session);
  return (
    <span className="checks-chip row" data-quiet={isQuiet}>
      <Badge icon={icon} tone={isQuiet ? "neutral" : tone}>
        {text}
      </Badge>
    </span>
  );
}

/** Says the same as the chip in one sentence, at the top of the status panel. */
export function ChecksSummary({ session }: { session: Session }) {
  const t = useText();
  const checks = session.server.next;
  const [Icon, tone] = APPEARANCES[checks];
  return (
    <p className="checks-summary row">
      <Icon className="toned" data-tone={tone} aria-hidden /> {t("status-checks-meaning", { checks })}
    </p>
  );
}
