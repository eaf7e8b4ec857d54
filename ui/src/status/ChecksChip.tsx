import {
  CircleDashed,
  CirclePause,
  Coins,
  type LucideIcon,
  Minus,
  ShieldAlert,
  ShieldCheck,
} from "lucide-react";
import type { Session } from "../backend";
import { useText } from "../i18n";
import { Badge, type Tone } from "../kit";
import { useApp, useBillingForbidden } from "../state";
import { type Checks, checksOf } from "./checks";

const APPEARANCES: Record<Checks, [LucideIcon, Tone]> = {
  free: [ShieldCheck, "ok"],
  billed: [Coins, "accent"],
  held: [CirclePause, "waiting"],
  will_hold: [CirclePause, "neutral"],
  no_verdicts: [ShieldAlert, "danger"],
  not_yet: [CircleDashed, "neutral"],
  not_used: [Minus, "neutral"],
};

function useChecks({ id, server }: Session): Checks {
  const checks = useApp((app) => checksOf(server.state, app.live.get(id)));
  return useBillingForbidden() && checks === "billed" ? "will_hold" : checks;
}

/** Shows whether a session's checks are free. `short` leaves out the word "Checks". */
export function ChecksChip({ session, short }: { session: Session; short?: boolean }) {
  const t = useText();
  const checks = useChecks(session);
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
  const checks = useChecks(session);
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
