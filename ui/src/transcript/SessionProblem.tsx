import { FolderOpen, LogIn } from "lucide-react";
import { call, type Problem, type TerminalProgram } from "../backend";
import { ChangeWorktreeOptions } from "../changes/lazy";
import { useText } from "../i18n";
import { Button, ProblemView, runOperation, toast } from "../kit";
import { pickFolder, showTerminal, useApp } from "../state";

/** Claude Code can sign in to its gateway only through its own `/login` screen. */
const SIGN_INS: Partial<Record<string, TerminalProgram>> = {
  signed_out: { kind: "sign_in" },
  gateway_sign_in: { kind: "command", text: "/login" },
};

/** A worktree that was to be made at the first start has failed with one of these. */
const WORKTREE_FAILURES = [
  "branch_name",
  "no_base",
  "no_commit",
  "no_repository",
  "git_refused",
  "git_missing",
];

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
  const pendingWorktree = useApp((app) => {
    const stored = app.sessions.get(session);
    return stored?.wantsWorktree ? stored.worktreeWish : undefined;
  });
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
      {pendingWorktree && WORKTREE_FAILURES.includes(problem.code) && (
        <ChangeWorktreeOptions session={session} options={pendingWorktree} />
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
