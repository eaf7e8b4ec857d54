import { type FormEvent, useState } from "react";
import { call } from "../backend";
import { WorktreeLosses } from "../changes/lazy";
import { useUnsaved } from "../changes/useUnsaved";
import { useText } from "../i18n";
import { Button, Confirm, Field, Modal, ProblemView, Switch, useOperation } from "../kit";
import { Teardown } from "../run/lazy";
import { useSession } from "../state";

interface Props {
  session: string;
  onClose: () => void;
}

export function RenameDialog({ session, onClose }: Props) {
  const t = useText();
  const [title, setTitle] = useState(useSession(session)?.title ?? "");
  const { run, problem } = useOperation(["rename_session", session]);
  const rename = (event: FormEvent) => {
    event.preventDefault();
    void run(() => call("rename_session", { session, title })).then((renamed) => renamed && onClose());
  };
  const footer = (
    <Button type="submit" form="rename" variant="primary">
      {t("session-rename")}
    </Button>
  );
  return (
    <Modal title={t("session-rename")} onClose={onClose} footer={footer}>
      <form id="rename" onSubmit={rename}>
        <Field label={t("session-name")}>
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
  const [{ title, worktree } = {}] = useState(useSession(session));
  const [withWorktree, setWithWorktree] = useState(false);
  const { unsaved, loses, refusal, reload } = useUnsaved(withWorktree ? session : null);
  const remove = async () => {
    if (unsaved) {
      await call("remove_worktree", { session, discard: unsaved }).catch((problem: unknown) => {
        reload();
        throw problem;
      });
    }
    await call("delete_session", { session });
  };
  return (
    <Confirm
      danger
      operation={["delete_session", session]}
      title={t("session-delete-title")}
      action={loses ? t("session-delete-and-discard") : t("session-delete")}
      disabled={withWorktree && !unsaved}
      onConfirm={remove}
      onClose={onClose}
    >
      <p>{t("session-delete-warning", { title: title || t("session-untitled") })}</p>
      {worktree && (
        <Switch label={t("session-also-worktree")} checked={withWorktree} onChange={setWithWorktree} />
      )}
      {worktree && withWorktree && !refusal && <WorktreeLosses worktree={worktree} unsaved={unsaved} />}
      {withWorktree && !refusal && <Teardown session={session} />}
      <ProblemView problem={refusal} />
    </Confirm>
  );
}
