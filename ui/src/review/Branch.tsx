import {
  ArrowUpFromLine,
  ChevronDown,
  ExternalLink,
  GitBranch,
  GitMerge,
  GitPullRequest,
  Pencil,
} from "lucide-react";
import { useEffect, useState } from "react";
import { asProblem, call, type MergeOutcome, type Listing, openLink, type Session } from "../backend";
import { useText } from "../i18n";
import {
  Button,
  Confirm,
  Field,
  isOperationInView,
  Menu,
  type MenuItem,
  toast,
  toastUntilDismissed,
  Visible,
} from "../kit";
import { CreateDialog, type PullRequestForm } from "../pulls/CreateDialog";
import { PullRequestPanel } from "../pulls/PullRequestPanel";
import { showReview } from "../state";

interface Props {
  session: Session;
  listing: Listing;
  busy: boolean;
  run: (work: () => Promise<unknown>) => void;
}

export async function handToClaude(session: string, text: string) {
  await call("tell", { session, intent: { kind: "send", text, images: [] } });
  showReview(session, null);
}

/** Shows the branch, with the actions that push, merge or publish it. */
export function Branch({ session: shown, listing: { head, base }, busy, run }: Props) {
  const t = useText();
  const { id: session, worktree, pullRequest } = shown;
  const [dialog, setDialog] = useState<"rename" | { commit: string; base: string } | null>(null);
  const [form, setForm] = useState<PullRequestForm>();
  const { branch, commit, unpushed, hasRemote } = head;
  const isPushed = hasRemote && unpushed !== null;
  const lacksPush =
    unpushed === 0 &&
    pullRequest?.state === "open" &&
    pullRequest.branch === branch &&
    pullRequest.commit !== commit;
  useEffect(() => {
    // A pull request that cannot be read says so itself, and nobody has asked for one that is not found.
    if (isPushed) call("refresh_pull_request", { session, force: lacksPush }).catch(() => undefined);
  }, [session, branch, isPushed, lacksPush]);

  const panel = pullRequest && <PullRequestPanel session={shown} request={pullRequest} />;
  if (!branch || !commit) return panel;
  const push = () => run(() => call("push", { session, commit }).then(() => toast(t("review-pushed"))));
  const hasPullRequest =
    pullRequest?.branch === branch &&
    (pullRequest.state === "open" || (pullRequest.state === "merged" && pullRequest.commit === commit));
  const canCreate = hasRemote && !hasPullRequest && branch !== pullRequest?.base;
  const create = () =>
    run(async () => {
      const plan = await call("plan_pull_request", { session });
      if (plan.kind === "form") setForm({ commit, needsPush: unpushed !== 0, targets: plan.targets });
      if (plan.kind === "page")
        await (unpushed === null ? Promise.reject(asProblem(t("pull-push-first"))) : openLink(plan.url));
    });
  const items: (MenuItem | false)[] = [
    canCreate && { label: t("pull-create"), icon: GitPullRequest, onSelect: create },
    canCreate && {
      label: t("pull-open-form"),
      icon: ExternalLink,
      disabled: unpushed === null,
      onSelect: () => run(() => call("pull_request_page", { session }).then(openLink)),
    },
    worktree !== null &&
      base !== null && {
        label: t("review-merge", { base }),
        icon: GitMerge,
        onSelect: () => setDialog({ commit, base }),
      },
    worktree !== null && { label: t("review-rename"), icon: Pencil, onSelect: () => setDialog("rename") },
  ];
  const offered = items.filter((item) => item !== false);
  const name = (
    <span className="review-branch row small">
      <GitBranch aria-hidden /> <span className="truncate">{branch}</span>
      {offered.length > 0 && <ChevronDown aria-hidden />}
    </span>
  );
  return (
    <>
      {offered.length > 0 ? (
        <Menu small label={t("review-branch-actions", { branch })} items={offered}>
          {name}
        </Menu>
      ) : (
        name
      )}
      {hasRemote && unpushed !== 0 && (
        <Button small icon={ArrowUpFromLine} disabled={busy} onClick={push}>
          {t("review-push", { count: unpushed ?? 0 })}
        </Button>
      )}
      {canCreate && unpushed === 0 && (
        <Button small icon={GitPullRequest} disabled={busy} onClick={create}>
          {t("pull-create")}
        </Button>
      )}
      {panel}
      {form && <CreateDialog session={session} form={form} onClose={() => setForm(undefined)} />}
      {dialog === "rename" && <Rename session={session} branch={branch} onClose={() => setDialog(null)} />}
      {dialog && dialog !== "rename" && (
        <Merge {...dialog} session={session} branch={branch} onClose={() => setDialog(null)} />
      )}
    </>
  );
}

function Rename({ session, branch, onClose }: { session: string; branch: string; onClose: () => void }) {
  const t = useText();
  const [name, setName] = useState(branch);
  return (
    <Confirm
      title={t("review-rename")}
      action={t("session-rename")}
      onConfirm={() => call("rename_branch", { session, name })}
      onClose={onClose}
    >
      <Field label={t("start-branch")}>
        <input
          data-autofocus
          spellCheck={false}
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
      </Field>
    </Confirm>
  );
}

function Merge({
  session,
  branch,
  base,
  commit,
  onClose,
}: {
  session: string;
  branch: string;
  base: string;
  commit: string;
  onClose: () => void;
}) {
  const t = useText();
  const [conflict, setConflict] = useState<Extract<MergeOutcome, { kind: "conflict" }>>();
  const operation = ["merge", session];
  const merge = async () => {
    const outcome = await call("merge_home", { session, base, commit });
    const isOpen = isOperationInView(operation);
    if (outcome.kind === "conflict") {
      if (isOpen) setConflict(outcome);
      else toastUntilDismissed(asProblem(t("review-conflict-title")), t("review-merge", { base }));
      return;
    }
    toast(outcome.kind === "merged" ? t("review-merged", { base }) : t("review-nothing-to-merge", { base }));
    if (isOpen) onClose();
  };
  if (!conflict) {
    return (
      <Confirm
        title={t("review-merge", { base })}
        action={t("review-merge-now")}
        operation={operation}
        staysOpen
        onConfirm={merge}
        onClose={onClose}
      >
        <p>{t("review-merge-about", { branch, base })}</p>
      </Confirm>
    );
  }
  return (
    <Confirm
      key="conflict"
      title={t("review-conflict-title")}
      action={t("review-hand-over")}
      onConfirm={() => handToClaude(session, t("review-conflict-message", { base }))}
      onClose={onClose}
    >
      <p>{t("review-conflict", { base })}</p>
      <div className="code-block mono">
        <Visible text={conflict.files.join("\n")} />
      </div>
    </Confirm>
  );
}
