import { type ReactNode, useState } from "react";
import { asProblem, call, type Rewind } from "../backend";
import { useFormat, useText } from "../i18n";
import { Confirm, Field, Modal, ProblemView, Select, toast, useBackendQuery, Visible } from "../kit";
import { appendToDraft, showNewSession, useSession } from "../state";
import { within } from "../tools/toolCall";
import "./dialogs.css";
import { useHiddenForTrust } from "./useHiddenForTrust";

const REWIND_KINDS = ["both", "conversation", "files", "fork"] as const;
type RewindKind = (typeof REWIND_KINDS)[number];
const LISTED = 200;

interface Props {
  session: string;
  /** This is the message to rewind to. The default is the last one. */
  message?: string;
  /** The user wants to edit and resend it. */
  edit?: boolean;
  onClose: () => void;
}

export function RewindDialog(props: Props) {
  const t = useText();
  const { data: sent, problem } = useBackendQuery("sent_messages", { session: props.session });
  const [picked, setPicked] = useState(props.message);
  const message = picked ?? sent?.[0]?.id;
  if (!sent && !problem) return null;
  if (!sent || !message) {
    return (
      <Modal title={t("take-back-title")} onClose={props.onClose}>
        {problem ? <ProblemView problem={problem} /> : <p>{t("take-back-empty")}</p>}
      </Modal>
    );
  }
  const listed = sent.filter(({ id }, index) => index < LISTED || id === message);
  return (
    <Choices {...props} message={message}>
      <Field label={t("take-back-message")}>
        <Select
          value={message}
          options={listed.map(({ id, start }) => ({ value: id, label: start.slice(0, 70) || "…" }))}
          onChange={setPicked}
        />
      </Field>
    </Choices>
  );
}

function Choices({
  session,
  message,
  edit,
  onClose,
  children,
}: Props & { message: string; children: ReactNode }) {
  const t = useText();
  const format = useFormat();
  const preview = useBackendQuery("rewind", { session, message, preview: true });
  const folder = useSession(session)?.folder ?? "";
  const hasFiles = Boolean(preview.data?.filesChanged.length);
  const ways = REWIND_KINDS.filter((way) => hasFiles || way === "conversation" || way === "fork");
  const [chosen, setChosen] = useState<RewindKind>("conversation");
  const way = ways.includes(chosen) ? chosen : "conversation";
  const touchesFiles = way === "both" || way === "files";
  const isHiddenForTrust = useHiddenForTrust(session, preview, onClose);

  const rewindFiles = async () => {
    const { skipped } = await call("rewind", { session, message, preview: false });
    const files = skipped.map((file) => within(folder, file)).join(", ");
    toast(files ? asProblem(t("session-rewound-in-part", { files })) : t("session-rewound"));
  };
  const go = async () => {
    if (way === "fork") return showNewSession(await call("fork_before", { session, message }));
    // The files are rewound first, because their checkpoints are removed with the messages.
    if (touchesFiles) await rewindFiles();
    if (way === "files") return;
    const { text, images } = await call("rewind_conversation", { session, message });
    appendToDraft(session, text, images);
  };
  if (isHiddenForTrust) return null;
  return (
    <Confirm
      title={edit ? t("take-back-edit") : t("take-back-title")}
      action={t("take-back-action", { way })}
      operation={["rewind", session]}
      danger={touchesFiles}
      onConfirm={go}
      onClose={onClose}
    >
      {children}
      <div role="radiogroup" aria-label={t("take-back-what")}>
        {REWIND_KINDS.map((option) => (
          <label key={option} className="choice">
            <input
              type="radio"
              name="way"
              disabled={!ways.includes(option)}
              checked={option === way}
              onChange={() => setChosen(option)}
            />
            <span>
              {t("take-back-way", { way: option })}
              <small className="muted small">{t("take-back-effect", { way: option })}</small>
            </span>
          </label>
        ))}
      </div>
      {touchesFiles && preview.data && <Files {...preview.data} folder={folder} />}
      {!touchesFiles && (
        <p className="take-back-files muted small">
          {preview.loading && t("session-rewind-loading")}
          {preview.data && t("take-back-files", { count: preview.data.filesChanged.length })}
          {preview.problem && `${t("take-back-no-files")} ${format.text(preview.problem.message)}`}
        </p>
      )}
    </Confirm>
  );
}

function Files({ filesChanged, deletions, insertions, folder }: Rewind & { folder: string }) {
  const t = useText();
  return (
    <>
      <p>{t("session-rewind-warning")}</p>
      <div className="code-block mono">
        {filesChanged.map((file) => (
          <div key={file}>
            <Visible text={within(folder, file)} />
          </div>
        ))}
      </div>
      <p className="muted small">
        {t("session-rewind-lines", { removed: deletions, restored: insertions })} {t("session-rewind-stays")}
      </p>
    </>
  );
}
