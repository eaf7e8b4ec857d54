import { TriangleAlert } from "lucide-react";
import type { Unsaved, Worktree } from "../backend";
import { Callout, Visible } from "../kit";
import { useText } from "./text";

/** What removing a worktree deletes and ends. `unsaved` is undefined while that is being found out. */
export function WorktreeLosses({ worktree, unsaved }: { worktree: Worktree; unsaved: Unsaved | undefined }) {
  const t = useText().worktree;
  return (
    <>
      <p className="code-block mono">
        <Visible text={worktree.path} />
      </p>
      <p>{t.deletes(worktree.branch)}</p>
      {unsaved && (unsaved.working || unsaved.fileCount + unsaved.commitCount > 0) ? (
        <Callout tone="danger" icon={TriangleAlert} role="status">
          {unsaved.working && <strong>{t.working}</strong>}
          <Losses title={t.files} count={unsaved.fileCount} examples={unsaved.files} />
          <Losses title={t.commits} count={unsaved.commitCount} examples={unsaved.commits} />
        </Callout>
      ) : (
        <p role="status">{unsaved ? t.safe : t.looking}</p>
      )}
      {unsaved && <Losses title={t.ignored} count={unsaved.ignoredCount} examples={unsaved.ignored} />}
    </>
  );
}

function Losses({
  title,
  count,
  examples,
}: {
  title: (count: number) => string;
  count: number;
  examples: string[];
}) {
  const t = useText().worktree;
  if (count === 0) return null;
  return (
    <div>
      <strong>{title(count)}</strong>
      <ul className="plain-list mono">
        {examples.map((example) => (
          <li key={example}>
            <Visible text={example} />
          </li>
        ))}
      </ul>
      {count > examples.length && t.andMore(count - examples.length)}
    </div>
  );
}
