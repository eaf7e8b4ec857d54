import { ArrowUp, FolderOpen, Paperclip, Square, File, X, ChevronsUpDown } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useRef } from "react";
import { useShallow } from "zustand/react/shallow";
import { call, type Message, type Session } from "../backend";
import { useText } from "../i18n";
import { attempt, Button, focusComposer, IconButton, Menu, ProblemView, useBackendQuery } from "../kit";
import {
  type Delivery,
  editDraft,
  hasContent,
  loadRetainedState,
  patchDraft,
  pickFolder,
  sendDraft,
  tell,
  useApp,
  useDraft,
  useNotes,
  useNotesLoaded,
} from "../state";
import { hasComments, sendWithComments } from "./attachedComments";
import { addMention, attachBlobs, useDrops } from "./attachments";
import { CommentChips } from "./CommentChips";
import "./composer.css";
import { ContextMeter } from "./ContextMeter";
import { Editor } from "./Editor";
import { imageSource } from "./images";
import { announceSent } from "./messageSent";
import { useModelPicker } from "./ModelPicker";
import { SessionControls } from "./SessionControls";
import { runCommand } from "./slashCommands";
import type { Decision } from "./useDecision";

/** Claude Code would take the comments for the arguments of such a command. */
const SLASH_COMMAND = /^\/[\w:-]+(\s|$)/;

interface Props {
  session: Session;
  decision?: Decision;
  /** This stands in for Send while there is a decision. */
  refuseButton?: ReactNode;
}

export function Composer({ session, decision, refuseButton }: Props) {
  const t = useText();
  const { id } = session;
  const inTurn = useApp((app) => (app.live.get(id)?.activity.kind ?? "idle") !== "idle");
  const working = useApp((app) => Boolean(app.live.get(id)?.ownCommand)) || inTurn;
  const problem = useDraft(id, (draft) => draft.problem);
  const hasDraft = useDraft(id, hasContent);
  const sendable = useNotes(id, ({ comments }) => comments.length > 0) || hasDraft;
  const [isPickingModel] = useModelPicker(id);
  const isShell = useDraft(id, (draft) => draft.text.startsWith("!"));
  const abilities = useBackendQuery(
    "abilities",
    { session: id },
    (event) => event.kind === "live" && event.live.session === id && !event.live.workingSince,
  ).data;
  const commands = abilities?.commands ?? [];
  useEffect(() => void loadRetainedState(id), [id]);
  useNotesLoaded(id);
  useDrops(id);

  const deliver = async (message: Message, steer: boolean): Promise<Delivery> => {
    if (message.text.startsWith("!")) {
      await call("tell", {
        session: id,
        intent: { kind: "run_command", command: message.text.slice(1).trim() },
      });
      announceSent(id);
      return { isCommand: true };
    } else {
      const outcome = await runCommand(session, message.text, commands);
      if (!("send" in outcome)) return { isCommand: true, remainder: outcome.remainder };
      const post = (text: string) =>
        call("send_message", { session: id, message: { ...message, text }, steer });
      await (SLASH_COMMAND.test(outcome.send)
        ? post(outcome.send)
        : sendWithComments(id, outcome.send, post));
    }
    announceSent(id);
    return { isCommand: false };
  };
  const send = (steer: boolean) => {
    if (decision && steer && (decision.hasWords || (decision.isRefusing && !hasDraft))) decision.refuse();
    else
      sendDraft(
        id,
        (message) => deliver(message, steer),
        () => !decision && hasComments(id),
      );
  };

  const sendsAtOnce = useDraft(id, (draft) => draft.sendsAtOnce);
  const sendNow = useEffectEvent(() => send(true));
  useEffect(() => {
    if (!sendsAtOnce) return;
    patchDraft(id, { sendsAtOnce: false });
    sendNow();
  }, [id, sendsAtOnce]);

  const stop = (
    <IconButton
      key="stop"
      variant="default"
      className="composer-stop"
      icon={Square}
      label={t("composer-stop")}
      onClick={() => void tell(id, { kind: "stop" })}
    />
  );
  const refusal = isPickingModel ? undefined : decision;
  const hint = isShell
    ? t("composer-shell")
    : refusal &&
      hasDraft &&
      (refusal.hasWords ? t("composer-refuses", { kind: refusal.kind }) : t("composer-not-an-answer"));
  return (
    <>
      <ProblemView problem={problem} />
      <div className="composer composer-frame" data-refusal={refusal?.kind}>
        <Attachments session={id} />
        {refusal && <kbd aria-hidden>{refusal.refusalKey}</kbd>}
        <Editor session={id} refuses={refusal?.kind} {...{ working, inTurn, commands }} onSend={send} />
        {refusal ? (
          <>
            <div className="composer-bar">
              {refuseButton}
              {stop}
            </div>
            {hint && <p className="composer-hint muted small">{hint}</p>}
          </>
        ) : (
          <div className="composer-bar">
            {hint ? (
              <p className="composer-hint grow muted small">{hint}</p>
            ) : (
              <SessionControls session={session} models={abilities?.models ?? []} />
            )}
            <ContextMeter session={session} />
            <Picker session={id} />
            {working && !hasDraft ? (
              stop
            ) : (
              <IconButton
                key="send"
                variant="primary"
                icon={ArrowUp}
                label={t("composer-send")}
                disabled={!sendable}
                onMouseDown={(event) => event.preventDefault()}
                onClick={() => send(true)}
              />
            )}
          </div>
        )}
      </div>
    </>
  );
}

function Picker({ session }: { session: string }) {
  const t = useText();
  const files = useRef<HTMLInputElement>(null);
  const folder = async () => {
    const path = await pickFolder();
    if (path) addMention(session, path);
    focusComposer();
  };
  return (
    <>
      <input
        ref={files}
        hidden
        multiple
        type="file"
        onChange={({ target }) => {
          attachBlobs(session, [...(target.files ?? [])]);
          target.value = "";
          focusComposer();
        }}
      />
      <Menu
        icon={Paperclip}
        label={t("composer-attach")}
        items={[
          { label: t("composer-attach-files"), icon: File, onSelect: () => files.current?.click() },
          { label: t("composer-attach-folder"), icon: FolderOpen, onSelect: () => void attempt(folder()) },
        ]}
      />
    </>
  );
}

function Attachments({ session }: { session: string }) {
  const t = useText();
  const images = useDraft(session, (draft) => draft.images);
  const attaching = useDraft(session, (draft) => draft.attaching > 0);
  const inText = useDraft(
    session,
    useShallow(({ text, placeholders }) =>
      Object.keys(placeholders).filter((placeholder) => text.includes(placeholder)),
    ),
  );
  const unfold = (placeholder: string) => {
    editDraft(session, ({ text, placeholders }) => ({
      text: text.replaceAll(placeholder, () => placeholders[placeholder] ?? placeholder),
    }));
    focusComposer();
  };
  const comments = useNotes(session, (notes) => notes.comments);
  if (images.length + inText.length + comments.length === 0 && !attaching) return null;
  return (
    <ul className="attachments plain-list row wrap">
      {images.map((image, index) => (
        <li key={index} className="attachment-image">
          <img src={imageSource(image)} alt={t("composer-image", { number: index + 1 })} />
          <IconButton
            small
            variant="default"
            icon={X}
            label={t("composer-remove-image", { number: index + 1 })}
            onClick={() => editDraft(session, () => ({ images: images.toSpliced(index, 1) }))}
          />
        </li>
      ))}
      {inText.map((placeholder) => (
        <li key={placeholder}>
          <Button
            small
            icon={ChevronsUpDown}
            title={t("composer-unfold")}
            onClick={() => unfold(placeholder)}
          >
            {placeholder.slice(1, -1)}
          </Button>
        </li>
      ))}
      <CommentChips session={session} comments={comments} />
      {attaching && <li className="muted small">{t("composer-attaching")}</li>}
    </ul>
  );
}
