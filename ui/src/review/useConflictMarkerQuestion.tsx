import { useState } from "react";
import { asProblem, type Problem } from "../backend";
import { useFormat, useText } from "../i18n";
import { Confirm, isOperationInView, Visible } from "../kit";

type Commit = (allowMarkers: boolean) => Promise<unknown>;

/** Runs a commit, and asks the user if it would take conflict markers. Render `question` beside its button. */
export function useConflictMarkerQuestion(session: string, run: (work: () => Promise<unknown>) => void) {
  const t = useText();
  const format = useFormat();
  const [asked, setAsked] = useState<{ problem: Problem; commit: Commit }>();
  const commitOrAsk = (commit: Commit) =>
    run(() =>
      commit(false).catch((error: unknown) => {
        const problem = asProblem(error);
        if (problem.code !== "conflict_markers" || !isOperationInView(["review", session])) throw error;
        setAsked({ problem, commit });
      }),
    );
  const question = asked && (
    <Confirm
      danger
      title={t("review-markers-title")}
      action={t("review-markers-commit")}
      onConfirm={() => run(() => asked.commit(true))}
      onClose={() => setAsked(undefined)}
    >
      <p className="long-text">
        <Visible text={format.text(asked.problem.message)} />
      </p>
    </Confirm>
  );
  return { commitOrAsk, question };
}
