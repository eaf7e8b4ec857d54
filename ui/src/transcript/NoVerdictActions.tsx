import { call, type NoVerdict } from "../backend";
import { CheckGateway } from "../doctor/lazy";
import { useText } from "../i18n";
import { attempt, Button } from "../kit";
import { useMayChooseSandbox } from "../sandbox/useSandboxOffer";
import {
  showDialog,
  tellAndFocusComposer,
  useBackgroundWork,
  useBillingForbidden,
  useSession,
} from "../state";

/** Says whether billed checks need a restart of Claude Code. The built-in classifier takes over without one. */
async function switchRestarts(session: string) {
  const { chosen } = await call("classifier_settings", {});
  return chosen !== "built-in" || (await call("built_in_obstacle", { session })) !== null;
}

/** Explains a denial with no verdict, and offers the options that its session still has. */
export function NoVerdictActions({ session, cause }: { session: string; cause: NoVerdict }) {
  const t = useText();
  const { mode, consent, server } = useSession(session) ?? {};
  const work = useBackgroundWork(session);
  const forbidden = useBillingForbidden();
  const mayChooseSandbox = useMayChooseSandbox(session);
  const goOnBilled = async () => {
    const intent = { kind: "use_billed_checks" } as const;
    if (work && (await switchRestarts(session))) showDialog({ kind: "end_work", session, intent });
    else tellAndFocusComposer(session, intent);
  };
  return (
    <>
      <p>
        <strong>{t("transcript-not-run")}</strong> {t("transcript-not-unsafe")}
      </p>
      <p className="muted small">{t("status-no-verdict", { cause })}</p>
      <div className="row wrap">
        <CheckGateway session={session} />
        {mode === "auto" && !consent && !forbidden && server?.next !== "free" && (
          <Button small onClick={() => void attempt(goOnBilled())}>
            {t("transcript-use-billed")}
          </Button>
        )}
        {mode === "auto" && mayChooseSandbox && (
          <Button small onClick={() => tellAndFocusComposer(session, { kind: "work_in_sandbox" })}>
            {t("sandbox-work")}
          </Button>
        )}
        {mode === "auto" && (
          <Button small onClick={() => tellAndFocusComposer(session, { kind: "leave_auto_mode" })}>
            {t("transcript-leave-auto")}
          </Button>
        )}
      </div>
    </>
  );
}
