import { Wrench } from "lucide-react";
import type { FormEvent } from "react";
import { call } from "../backend";
import { useText } from "../i18n";
import { Button, Callout, focusComposer, ProblemView, useOperation } from "../kit";
import { useRetainedState } from "../state";

/** Offers to write a set-up file. A repository's first worktree does so, and no later one. */
export function SetupOffer({ session, suggestion }: { session: string; suggestion: string | null }) {
  const t = useText();
  const [command = suggestion ?? "", setCommand] = useRetainedState<string>(`setup_command ${session}`);
  const { run, busy, problem } = useOperation(["setup", session]);
  const save = (event: FormEvent) => {
    event.preventDefault();
    focusComposer();
    void run(() => call("write_setup_file", { session, command }));
  };
  const decline = () => {
    focusComposer();
    void run(() => call("skip_setup", { session }));
  };
  return (
    <Callout icon={Wrench}>
      <p>{t("run-offer")}</p>
      <form className="row wrap" onSubmit={save}>
        <input
          className="run-offer-command mono grow"
          aria-label={t("run-offer-command")}
          placeholder={t("run-offer-command")}
          spellCheck={false}
          value={command}
          onChange={(event) => setCommand(event.target.value)}
        />
        <Button small type="submit" disabled={busy || !command.trim()}>
          {t("run-offer-save")}
        </Button>
        <Button small variant="quiet" onClick={decline}>
          {t("run-offer-decline")}
        </Button>
      </form>
      <ProblemView problem={problem} />
    </Callout>
  );
}
