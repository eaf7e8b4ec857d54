import { call, type NoVerdict } from "../backend";
import { CheckGateway } from "../doctor/lazy";
import { useText } from "../i18n";
import { attempt, Button } from "../kit";
import {
  focusComposer,
  showDialog,
  tell,
  useBackgroundWork,
  useBillingForbidden,
  useSession,
} from "../state";

/** Holdpoint's own classifier takes over with no restart. */
async function switchRestarts(session: string) {
  const { chosen } = await call("classifier_settings", {});
  return chosen !== "built-in" || (await call("built_in_obstacle", { session })) !== null;
}

/** What a denial with no verdict means, and the ways out that are still open to its session. */
export function NoVerdictActions({ session, cause }: { session: string; cause: NoVerdict }) {
  const t = useText();
  const { mode, continued } = useSession(session) ?? {};
  const work = useBackgroundWork(session);
  const forbidden = useBillingForbidden();
  const goOnBilled = async () => {
    const intent = { kind: "use_billed_checks" } as const;
    if (work && (await switchRestarts(session))) showDialog({ kind: "end_work", session, intent });
    else await tell(session, intent).then(focusComposer);
  };
  return (
    <>
      <p>
        <strong>{t("transcript-not-run")}</strong> {t("transcript-not-unsafe")}
      </p>
      <p className="muted small">{t("status-no-verdict", { cause })}</p>
      <div className="row wrap">
        <CheckGateway session={session} />
        {mode === "auto" && !continued && !forbidden && (
          <Button small onClick={() => void attempt(goOnBilled())}>
            {t("transcript-use-billed")}
          </Button>
        )}
        {mode === "auto" && (
          <Button small onClick={() => void tell(session, { kind: "leave_auto_mode" }).then(focusComposer)}>
            {t("transcript-leave-auto")}
          </Button>
        )}
      </div>
    </>
  );
}
