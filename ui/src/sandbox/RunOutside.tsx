import type { ToolCard } from "../backend";
import { useText } from "../i18n";
import { Button } from "../kit";
import { tellAndFocusComposer, useLive, useSession } from "../state";
import { stoppedBySandbox } from "./stoppedBySandbox";

/** Says that the sandbox stopped a command, and offers to run it outside. `seq` names its card. */
export function RunOutside({ session, seq, card }: { session: string; seq: number; card: ToolCard }) {
  return stoppedBySandbox(card) && <Offer session={session} seq={seq} />;
}

function Offer({ session, seq }: { session: string; seq: number }) {
  const t = useText();
  const isSandboxed = useSession(session)?.mode === "sandbox";
  const isIdle = (useLive(session)?.activity.kind ?? "idle") === "idle";
  return (
    <div className="row wrap">
      <span className="muted small">{t("sandbox-stopped")}</span>
      {isSandboxed && (
        <Button
          small
          disabled={!isIdle}
          onClick={() => tellAndFocusComposer(session, { kind: "run_outside_sandbox", seq })}
        >
          {t("sandbox-run-outside")}
        </Button>
      )}
    </div>
  );
}
