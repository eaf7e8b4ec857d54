import {
  CircleDashed,
  CirclePause,
  Coins,
  type LucideIcon,
  Minus,
  ShieldAlert,
  ShieldCheck,
} from "lucide-react";
import type { NextCheck, Session } from "../backend";
import { useText } from "../i18n";
import { Badge, type Tone } from "../kit";

const APPEARANCES: Record<NextCheck, [LucideIcon, Tone]> = {
  free: [ShieldCheck, "ok"],
  billed: [Coins, "accent"],
  held: [CirclePause, "waiting"],
  will_hold: [CirclePause, "neutral"],
  no_verdicts: [ShieldAlert, "danger"],
  not_yet: [CircleDashed, "neutral"],
  not_used: [Minus, "neutral"],
};

/** Shows whether a session's checks are free. `short` leaves out the word "Checks". */
export function ChecksChip({ session, short }: { session: Session; short?: boolean }) {
  const t = useText();
  const checks = session.server.next;
  const [icon, tone] = APPEARANCES[checks];
  return (
    <Badge icon={icon} tone={tone}>
      {t(short ? "status-checks" : "status-chip", { checks })}
    </Badge>
  );
}

/** Says the same as the chip in full sentences, at the top of the status panel. */
export function ChecksSummary({ session }: { session: Session }) {
  const t = useText();
  const checks = session.server.next;
  const [Icon, tone] = APPEARANCES[checks];
  return (
    <div className="checks-summary">
      <h3 className="row">
        <Icon className="toned" data-tone={tone} aria-hidden /> {t("status-headline", { checks })}
      </h3>
      <p>{t("status-checks-meaning", { checks })}</p>
    </div>
  );
}
