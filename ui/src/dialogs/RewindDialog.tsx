import { type ReactNode, useState } from "react";
import { asProblem, call, type RewindPlan } from "../backend";
import { useFormat, useText } from "../i18n";
import { Confirm, Field, Modal, ProblemView, Select, toast, useBackendQuery } from "../kit";
import { appendToDraft, showNewSession, useSession } from "../state";
import { within } from "../tools/toolCall";
import "./dialogs.css";
import { type Choices, goesBack, RewindFiles, Unrestorable } from "./RewindFiles";
import { useHiddenForTrust } from "./useHiddenForTrust";

const REWIND_KINDS = ["both", "conversation", "files", "fork"] as const;
type RewindKind = (typeof REWIND_KINDS)[number];
const LISTED = 200;
const NO_CHOICES: Choices = new Map();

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
  const canUndo = Boolean(useSession(props.session)?.rewinds.length);
  const message = picked ?? sent?.[0]?.id;
  if (!sent && !problem) return null;
  if (!sent || !message) {
    return (
      <Modal title={t("rewind-dialog-title")} onClose={props.onClose}>
        {problem ? <ProblemView problem={problem} /> : <p>{t("rewind-dialog-empty")}</p>}
        {canUndo && <p>{t("rewind-dialog-can-undo")}</p>}
      </Modal>
    );
  }
  const listed = sent.filter(({ id }, index) => index < LISTED || id === message);
  return (
    <RewindForm {...props} message={message}>
      <Field label={t("rewind-dialog-message")}>
        <Select
          value={message}
          options={listed.map(({ id, start }) => ({ value: id, label: start.slice(0, 70) || "…" }))}
          onChange={setPicked}
        />
      </Field>
    </RewindForm>
  );
}

function RewindForm({
  session,
  message,
  edit,
  onClose,
  children,
}: Props & { message: string; children: ReactNode }) {
  const t = useText();
  const format = useFormat();
  const preview = useBackendQuery("plan_rewind", { session, message });
  const plan = preview.data;
  const folder = useSession(session)?.folder ?? "";
  const hasFiles = Boolean(plan?.files.length);
  const ways = REWIND_KINDS.filter((way) => hasFiles || way === "conversation" || way === "fork");
  const [chosen, setChosen] = useState<RewindKind>("conversation");
  const way = ways.includes(chosen) ? chosen : "conversation";
  const touchesFiles = way === "both" || way === "files";
  const isHiddenForTrust = useHiddenForTrust(session, preview, onClose);

  // A choice counts only for the list in which it was made.
  const [picked, setPicked] = useState<{ version: string; choices: Choices }>();
  const choices = picked && picked.version === plan?.version ? picked.choices : NO_CHOICES;
  const kept =
    plan?.files.flatMap((file, position) => (goesBack(choices, file, position) ? [] : [position])) ?? [];

  const rewindFiles = async ({ version }: RewindPlan) => {
    try {
      const input = { session, message, files: { version, kept }, conversation: way === "both" };
      const rewound = await call("rewind", input);
      const files = rewound.skipped.map((file) => within(folder, file)).join(", ");
      toast(files ? asProblem(t("session-rewound-in-part", { files })) : t("session-rewound"));
      return rewound.message;
    } catch (error) {
      preview.reload();
      throw error;
    }
  };
  const go = async () => {
    if (way === "fork") return showNewSession(await call("fork_before", { session, message }));
    const rewound = await (touchesFiles && plan
      ? rewindFiles(plan)
      : call("rewind_conversation", { session, message }));
    if (rewound) appendToDraft(session, rewound.text, rewound.images);
  };
  if (isHiddenForTrust) return null;
  return (
    <Confirm
      title={edit ? t("rewind-dialog-edit") : t("rewind-dialog-title")}
      action={t("rewind-dialog-action", { way })}
      operation={["rewind", session]}
      danger={touchesFiles}
      disabled={way === "files" && kept.length === plan?.files.length}
      onConfirm={go}
      onClose={onClose}
    >
      {children}
      <div role="radiogroup" aria-label={t("rewind-dialog-what")}>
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
              {t("rewind-dialog-way", { way: option })}
              <small className="muted small">{t("rewind-dialog-effect", { way: option })}</small>
            </span>
          </label>
        ))}
      </div>
      {touchesFiles && plan && (
        <RewindFiles
          plan={plan}
          folder={folder}
          choices={choices}
          onChange={(choices) => setPicked({ version: plan.version, choices })}
        />
      )}
      {!touchesFiles && (
        <p className="rewind-dialog-files muted small">
          {preview.loading && t("session-rewind-loading")}
          {plan && t("rewind-dialog-files", { count: plan.files.length })}
          {preview.problem && `${t("rewind-dialog-no-files")} ${format.text(preview.problem.message)}`}
        </p>
      )}
      {plan && !hasFiles && <Unrestorable plan={plan} folder={folder} />}
    </Confirm>
  );
}
