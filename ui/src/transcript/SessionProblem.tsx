import { FolderOpen, LogIn } from "lucide-react";
import { call, type Problem, type TerminalProgram } from "../backend";
import { useText } from "../i18n";
import { Button, ProblemView, runOperation, toast } from "../kit";
import { pickFolder, showTerminal, useApp } from "../state";

/** Claude Code can sign in to its gateway only through its own `/login` screen. */
const SIGN_INS: Partial<Record<string, TerminalProgram>> = {
  signed_out: { kind: "sign_in" },
  gateway_sign_in: { kind: "command", text: "/login" },
};

interface Props {
  session: string;
  problem: Problem;
  /** This is the time at which the problem arose. */
  at: string;
}

/** Shows a session's problem, with the button that fixes it if there is one. */
export function SessionProblem({ session, problem, at }: Props) {
  const t = useText();
  const movedAt = useApp((app) => app.sessions.get(session)?.movedAt);
  const isGone = problem.code === "folder_missing" && (!movedAt || new Date(movedAt) < new Date(at));
  const signIn = SIGN_INS[problem.code];
  const choose = async () => {
    const chosen = await pickFolder();
    if (chosen === null) return;
    await call("move_session", { session, folder: chosen });
    toast(t("session-folder-chosen"));
  };
  return (
    <div className="stack">
      <ProblemView problem={problem} />
      {signIn && (
        <div>
          <Button variant="primary" icon={LogIn} onClick={() => showTerminal(session, signIn)}>
            {t("sign-in")}
          </Button>
        </div>
      )}
      {isGone && (
        <div>
          <Button icon={FolderOpen} onClick={() => void runOperation(["move_session", session], choose)}>
            {t("session-choose-folder")}
          </Button>
        </div>
      )}
    </div>
  );
}
