import { GitBranch } from "lucide-react";
import { useState } from "react";
import { call, type WorktreeOptions } from "../backend";
import { useText } from "../i18n";
import { Button, Confirm, Field, Switch } from "../kit";

interface Props {
  session: string;
  options: WorktreeOptions;
}

/** The way out when a session's worktree could not be made: another branch, another base, or no worktree. */
export function ChangeWorktreeOptions({ session, options }: Props) {
  const t = useText();
  const [isOpen, setOpen] = useState(false);
  const [wantsWorktree, setWantsWorktree] = useState(true);
  const [branch, setBranch] = useState(options.branch ?? "");
  const [base, setBase] = useState(options.base ?? "");
  const retry = async () => {
    const chosen = { branch: branch.trim() || null, base: base.trim() || null };
    await call("set_worktree_options", { session, options: wantsWorktree ? chosen : null });
    await call("tell", { session, intent: { kind: "send_queue" } });
  };
  return (
    <div>
      <Button icon={GitBranch} onClick={() => setOpen(true)}>
        {t("changes-worktree-options")}
      </Button>
      {isOpen && (
        <Confirm
          operation={["set_worktree_options", session]}
          title={t("changes-worktree-options")}
          action={t("changes-worktree-retry")}
          onConfirm={retry}
          onClose={() => setOpen(false)}
        >
          <Switch label={t("start-worktree")} checked={wantsWorktree} onChange={setWantsWorktree} />
          {wantsWorktree && (
            <>
              <Field label={t("start-branch")}>
                <input
                  data-autofocus
                  spellCheck={false}
                  placeholder={t("start-branch-default")}
                  value={branch}
                  onChange={({ target }) => setBranch(target.value)}
                />
              </Field>
              <Field label={t("start-base")}>
                <input
                  spellCheck={false}
                  placeholder={t("start-base-default")}
                  value={base}
                  onChange={({ target }) => setBase(target.value)}
                />
              </Field>
            </>
          )}
        </Confirm>
      )}
    </div>
  );
}
