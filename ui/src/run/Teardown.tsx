import { call } from "../backend";
import { useText } from "../i18n";
import { Button, ProblemView, Switch, useOperation } from "../kit";
import { CommandText } from "./CommandText";
import { acceptShown, useCommands } from "./useCommands";

/** Shows the teardown that runs before a worktree is removed. Every dialog that removes one holds it. */
export function Teardown({ session }: { session: string }) {
  const t = useText();
  const commands = useCommands(session);
  const { run, busy, problem } = useOperation(["teardown", session]);
  if (!commands?.teardown && !commands?.scriptsProblem) return null;
  const { teardown, scriptsProblem, skipsTeardown } = commands;
  return (
    <section className="stack" aria-label={t("run-teardown")}>
      <Switch
        label={t("run-teardown-first")}
        checked={!skipsTeardown}
        onChange={(runs) => void run(() => call("skip_teardown", { session, skip: !runs }))}
      />
      {!skipsTeardown && teardown && <CommandText command={teardown} />}
      {!skipsTeardown && teardown?.accepted === false && (
        <div>
          <Button small disabled={busy} onClick={() => void run(() => acceptShown(session, teardown))}>
            {t("run-accept")}
          </Button>
        </div>
      )}
      <ProblemView problem={problem ?? (skipsTeardown ? null : scriptsProblem)} />
    </section>
  );
}
