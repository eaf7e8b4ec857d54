import { TriangleAlert } from "lucide-react";
import { useState } from "react";
import { call, type MergeMethod, type MergePlan, type PullRequest } from "../backend";
import { WorktreeLosses } from "../changes/WorktreeLosses";
import { useFormat, useText } from "../i18n";
import { Callout, Confirm, Field, ProblemView, Select, toast, useBackendQuery } from "../kit";
import { Teardown } from "../run/lazy";
import { useSession } from "../state";
import { FactBadges } from "./FactBadges";
import { numberOf } from "./facts";

interface Props {
  session: string;
  /** The pull request as the user saw it when they asked for the merge. */
  shown: PullRequest;
  onClose: () => void;
}

/** The plan is read again only after a failure, so a click never agrees to what appeared under the pointer. */
export function MergeDialog({ session, shown, onClose }: Props) {
  const t = useText();
  const format = useFormat();
  // The worktree is kept here, because the session forgets it before the dialog closes.
  const [worktree] = useState(useSession(session)?.worktree);
  const { data: plan, problem, reload } = useBackendQuery("plan_merge", { session });
  const [chosen, setChosen] = useState<MergeMethod>();
  const request = plan?.pullRequest ?? shown;
  const { commit, base, checks } = request;
  const method = chosen ?? plan?.methods[0] ?? "merge";
  const isMerged = request.state === "merged";
  const hasMoved = commit !== shown.commit || base !== shown.base;
  const hasOpenChecks = !isMerged && checks.failed + checks.pending > 0;
  const unsaved = plan?.unsaved;
  const loses = !!unsaved && (unsaved.working || unsaved.fileCount + unsaved.commitCount > 0);

  const merge = async ({ unsaved: discard }: MergePlan) => {
    try {
      const end = await call("merge_and_archive", {
        session,
        choice: { commit, base, checks, method, discard },
      });
      toast(t("pull-merge-end", { end }));
    } catch (error) {
      reload();
      throw error;
    }
  };
  const usual = isMerged ? t("pull-archive") : hasOpenChecks ? t("pull-merge-anyway") : t("pull-merge");
  return (
    <Confirm
      title={isMerged ? t("pull-archive-title") : t("pull-merge-title", { number: numberOf(request), base })}
      action={loses ? t("pull-merge-discard", { state: request.state }) : usual}
      operation={["merge_and_archive", session]}
      danger={loses || hasOpenChecks}
      disabled={!plan || hasMoved || request.state === "closed"}
      onConfirm={() => plan && merge(plan)}
      onClose={onClose}
    >
      <FactBadges request={request} />
      {!isMerged && (
        <p>{t("pull-merge-about", { branch: request.branch, commit: shown.commit.slice(0, 7) })}</p>
      )}
      {(hasMoved || (plan?.hasUnseenCommits && !isMerged)) && (
        <Callout tone="danger" icon={TriangleAlert} role="status">
          {hasMoved ? t("pull-moved") : t("pull-unseen-commits")}
        </Callout>
      )}
      {plan && plan.methods.length > 1 && !isMerged && (
        <Field label={t("pull-method-label")}>
          <Select
            value={method}
            options={plan.methods.map((value) => ({ value, label: t("pull-method", { method: value }) }))}
            onChange={setChosen}
          />
        </Field>
      )}
      {!plan && !problem && (
        <p className="muted" role="status">
          {t("pull-looking")}
        </p>
      )}
      {worktree && unsaved && (
        <WorktreeLosses
          worktree={worktree}
          unsaved={unsaved}
          whenSafe={unsaved.mergedInto ? t("pull-nothing-lost") : undefined}
        />
      )}
      {worktree && unsaved && <Teardown session={session} />}
      {plan?.keepsWorktree && (
        <Callout>{t("pull-keeps-worktree", { cause: format.text(plan.keepsWorktree.message) })}</Callout>
      )}
      <ProblemView problem={problem} onRetry={reload} />
    </Confirm>
  );
}
