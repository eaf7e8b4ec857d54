import { type FormEvent, useState } from "react";
import { RemoveWorktree } from "../app/features";
import { call } from "../backend";
import { Button, Confirm, Field, Modal, ProblemView, toast, useAction, useCall, Visible } from "../kit";
import { useSession } from "../state";
import { within } from "../tools/describe";
import { useText } from "./text";

interface Props {
  session: string;
  onClose: () => void;
}

export function RenameDialog({ session, onClose }: Props) {
  const t = useText();
  const [title, setTitle] = useState(useSession(session)?.title ?? "");
  const { run, problem } = useAction();
  const rename = (event: FormEvent) => {
    event.preventDefault();
    void run(() => call("rename_session", { session, title }).then(onClose));
  };
  const footer = (
    <Button type="submit" form="rename" variant="primary">
      {t.rename}
    </Button>
  );
  return (
    <Modal title={t.rename} onClose={onClose} footer={footer}>
      <form id="rename" onSubmit={rename}>
        <Field label={t.name}>
          <input
            value={title}
            maxLength={80}
            onFocus={(event) => event.target.select()}
            onChange={(event) => setTitle(event.target.value)}
          />
        </Field>
      </form>
      <ProblemView problem={problem} />
    </Modal>
  );
}

export function DeleteDialog({ session, onClose }: Props) {
  const t = useText();
  const { title, worktree } = useSession(session) ?? {};
  const [worktreeFirst, setWorktreeFirst] = useState(Boolean(worktree));
  const remove = () => call("delete_session", { session });
  if (worktreeFirst) {
    return <RemoveWorktree session={session} onDone={() => setWorktreeFirst(false)} />;
  }
  return (
    <Confirm danger title={t.deleteTitle} action={t.delete} onConfirm={remove} onClose={onClose}>
      <p>{t.deleteWarning(title || t.untitled)}</p>
    </Confirm>
  );
}

export function RewindDialog({ session, message, onClose }: Props & { message: string }) {
  const t = useText();
  const { data, loading, problem } = useCall("rewind", { session, message, preview: true });
  const folder = useSession(session)?.folder ?? "";
  const files = data?.filesChanged ?? [];
  const rewind = async () => {
    await call("rewind", { session, message, preview: false });
    toast(t.rewound);
  };
  return (
    <Confirm
      danger
      title={t.rewindTitle}
      action={t.rewind}
      disabled={!files.length}
      onConfirm={rewind}
      onClose={onClose}
    >
      {loading && <p className="muted">{t.rewindLoading}</p>}
      {data && <p>{files.length ? t.rewindWarning : t.rewindNothing}</p>}
      {data && files.length > 0 && (
        <div className="code-block mono">
          {files.map((file) => (
            <div key={file}>
              <Visible text={within(folder, file)} />
            </div>
          ))}
          <div className="muted">
            +{data.insertions} −{data.deletions}
          </div>
        </div>
      )}
      <ProblemView problem={problem} />
    </Confirm>
  );
}
