import { TriangleAlert } from "lucide-react";
import { useState } from "react";
import { call, type Unsaved } from "../backend";
import { Button, Callout, Modal, ProblemView, useAction, useCall, Visible } from "../kit";
import { useSession } from "../state";
import { useText } from "./text";

export function RemoveWorktree({ session, onDone }: { session: string; onDone: (removed: boolean) => void }) {
  const t = useText().worktree;
  // Kept, because the session forgets its worktree before the dialog closes.
  const [worktree] = useState(useSession(session)?.worktree);
  const { data: unsaved, problem: refusal, reload } = useCall("unsaved_work", { session });
  const { run, busy, problem } = useAction();
  const loses = !!unsaved && unsaved.fileCount + unsaved.commitCount > 0;

  const remove = async (discard: Unsaved) => {
    if (await run(() => call("remove_worktree", { session, discard }))) onDone(true);
    else reload();
  };
  const keep = () => {
    if (!busy) onDone(false);
  };
  const footer = (
    <>
      <Button data-autofocus disabled={busy} onClick={keep}>
        {t.keep}
      </Button>
      <Button
        variant={loses ? "danger" : "primary"}
        disabled={busy || !unsaved}
        onClick={() => void (unsaved && remove(unsaved))}
      >
        {loses ? t.discard : t.remove}
      </Button>
    </>
  );

  return (
    <Modal title={t.title} onClose={keep} footer={footer}>
      {worktree && (
        <>
          <p className="code-block mono">
            <Visible text={worktree.path} />
          </p>
          <p>{t.deletes(worktree.branch)}</p>
        </>
      )}
      {loses ? (
        <Callout tone="danger" icon={TriangleAlert} role="status">
          <Losses title={t.files} count={unsaved.fileCount} examples={unsaved.files} />
          <Losses title={t.commits} count={unsaved.commitCount} examples={unsaved.commits} />
        </Callout>
      ) : (
        !refusal && <p role="status">{unsaved ? t.safe : t.looking}</p>
      )}
      <ProblemView problem={refusal ?? problem} />
    </Modal>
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
