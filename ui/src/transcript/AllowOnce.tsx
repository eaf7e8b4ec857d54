import { useText } from "../i18n";
import { Button } from "../kit";
import { tellAndFocusComposer, useAdminPolicy, useLive } from "../state";

/** Lets the user run the action that a classifier has blocked. `seq` names its card. */
export function AllowOnce({ session, seq }: { session: string; seq: number }) {
  const t = useText();
  const isAllowed = useAdminPolicy(({ managed }) => managed?.allowOnce ?? true);
  const isIdle = (useLive(session)?.activity.kind ?? "idle") === "idle";
  if (!isAllowed) return null;
  return (
    <div>
      <Button
        small
        disabled={!isIdle}
        onClick={() => tellAndFocusComposer(session, { kind: "allow_once", seq })}
      >
        {t("transcript-allow-once")}
      </Button>
    </div>
  );
}
