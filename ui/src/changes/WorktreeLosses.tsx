import { TriangleAlert } from "lucide-react";
import type { Unsaved, Worktree } from "../backend";
import { useText } from "../i18n";
import { Callout, Visible } from "../kit";

/** A longer list scrolls, and so has to take the focus. */
const ROWS_IN_VIEW = 8;

interface Props {
  worktree: Worktree;
  /** It is undefined while that is being found out. */
  unsaved: Unsaved | undefined;
  /** What to say in place of the usual words if no work is lost. */
  whenSafe?: string;
}

/** What removing a worktree deletes and ends. */
export function WorktreeLosses({ worktree, unsaved, whenSafe }: Props) {
  const t = useText();
  const branch = unsaved ? unsaved.branch : worktree.branch;
  const base = unsaved?.mergedInto;
  const safe = whenSafe ?? (base ? t("changes-worktree-safe", { base }) : t("changes-worktree-unmerged"));
  return (
    <>
      <p className="code-block mono">
        <Visible text={worktree.path} />
      </p>
      <p>{branch ? t("changes-worktree-deletes", { branch }) : t("changes-worktree-deletes-folder")}</p>
      {unsaved && (unsaved.working || unsaved.fileCount + unsaved.commitCount > 0) ? (
        <Callout tone="danger" icon={TriangleAlert} role="status">
          {unsaved.working && <strong>{t("changes-worktree-working")}</strong>}
          <Losses
            title={t("changes-worktree-files", { count: unsaved.fileCount })}
            count={unsaved.fileCount}
            examples={unsaved.files}
          />
          <Losses
            title={t("changes-worktree-commits", { count: unsaved.commitCount })}
            count={unsaved.commitCount}
            examples={unsaved.commits}
          />
        </Callout>
      ) : (
        <p role="status">{unsaved ? safe : t("changes-worktree-looking")}</p>
      )}
      {unsaved && (
        <Losses
          title={t("changes-worktree-ignored")}
          count={unsaved.ignoredCount}
          examples={unsaved.ignored}
        />
      )}
    </>
  );
}

function Losses({ title, count, examples }: { title: string; count: number; examples: string[] }) {
  const t = useText();
  if (count === 0) return null;
  return (
    <div>
      <strong>{title}</strong>
      <ul
        className="plain-list mono worktree-losses"
        tabIndex={examples.length > ROWS_IN_VIEW ? 0 : undefined}
      >
        {examples.map((example) => (
          <li key={example}>
            <Visible text={example} />
          </li>
        ))}
      </ul>
      {count > examples.length && t("changes-worktree-and-more", { count: count - examples.length })}
    </div>
  );
}
