import { type FormEvent, useEffect, useState } from "react";
import { WorktreeLosses } from "../app/features";
import { asProblem, call } from "../backend";
import { useUnsaved } from "../changes/useUnsaved";
import { useText } from "../i18n";
import {
  Button,
  Confirm,
  Field,
  Modal,
  ProblemView,
  Switch,
  toast,
  useAction,
  useCall,
  Visible,
} from "../kit";
import { review, useApp, useSession } from "../state";
import { within } from "../tools/describe";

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
      <ProblemView problem={refusal} />
    </Confirm>
  );
}

export function RewindDialog({ session, message, onClose }: Props & { message: string }) {
  const t = useText();
  const { data, loading, problem } = useCall("rewind", { session, message, preview: true });
  const folder = useSession(session)?.folder ?? "";
  const files = data?.filesChanged ?? [];
  const rewind = async () => {
    const { filesChanged, skipped } = await call("rewind", { session, message, preview: false });
    if (skipped.length > 0)
      toast(
        asProblem(
          t("session-rewound-in-part", { files: skipped.map((file) => within(folder, file)).join(", ") }),
        ),
      );
    else toast(filesChanged.length > 0 ? t("session-rewound") : t("session-rewind-nothing"));
  };

  // The preview needs Claude Code, so the question of trust comes first. A no cancels.
  const asksTrust = useApp((app) => app.live.get(session)?.asks[0]?.about.kind === "trust");
  const [steppedAside, setSteppedAside] = useState(false);
  if (asksTrust && !steppedAside) setSteppedAside(true);
  useEffect(() => {
    if (asksTrust) review(session);
  }, [asksTrust, session]);
  const declined = steppedAside && problem?.code === "session_not_running";
  useEffect(() => {
    if (declined) onClose();
  }, [declined, onClose]);
  if (declined || (steppedAside && loading)) return null;

  return (
    <Confirm
      danger
      title={t("session-rewind-title")}
      action={t("session-rewind")}
      disabled={!files.length}
      onConfirm={rewind}
      onClose={onClose}
    >
      {loading && <p className="muted">{t("session-rewind-loading")}</p>}
      {data && <p>{files.length ? t("session-rewind-warning") : t("session-rewind-nothing")}</p>}
      {data && files.length > 0 && (
        <>
          <div className="code-block mono">
            {files.map((file) => (
              <div key={file}>
                <Visible text={within(folder, file)} />
              </div>
            ))}
          </div>
          <p>{t("session-rewind-lines", { removed: data.deletions, restored: data.insertions })}</p>
          <p className="muted">{t("session-rewind-stays")}</p>
        </>
      )}
      <ProblemView problem={problem} />
    </Confirm>
  );
}
