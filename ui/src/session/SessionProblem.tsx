import { FolderOpen } from "lucide-react";
import { call, type Problem } from "../backend";
import { useText } from "../i18n";
import { attempt, Button, ProblemView, toast } from "../kit";
import { pickFolder, useApp } from "../state";

interface Props {
  session: string;
  problem: Problem;
  /** When it arose. */
  at: string;
}

/** A problem of a session, with the way out if its folder is gone. */
export function SessionProblem({ session, problem, at }: Props) {
  const t = useText();
  const movedAt = useApp((app) => app.sessions.get(session)?.movedAt);
  const isGone = problem.code === "folder_missing" && (!movedAt || new Date(movedAt) < new Date(at));
  const choose = async () => {
    const chosen = await pickFolder();
    if (chosen === null) return;
    await call("move_session", { session, folder: chosen });
    toast(t("session-folder-chosen"));
  };
  return (
    <div className="stack">
      <ProblemView problem={problem} />
      {isGone && (
        <div>
          <Button icon={FolderOpen} onClick={() => void attempt(choose())}>
            {t("session-choose-folder")}
          </Button>
        </div>
      )}
    </div>
  );
}
