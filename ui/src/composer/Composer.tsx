import { ArrowUp, ImagePlus, Square, X } from "lucide-react";
import { type KeyboardEvent, useEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { Session, SlashCommand } from "../backend";
import { useText } from "../i18n";
import { attempt, IconButton, isComposing, isHeld, Options, ProblemView, useCall } from "../kit";
import {
  editDraft,
  hasContent,
  keepDraft,
  markDraft,
  sendDraft,
  showPanel,
  tell,
  useApp,
  useDraft,
} from "../state";
import { type Completion, useCompletions } from "./completion";
import "./composer.css";
import { Controls } from "./Controls";
import { useHistory } from "./history";
import { attach, IMAGE_TYPES, imageSource, pastedImages, useDroppedImages } from "./images";
import { announceSent } from "./sent";

const useWorking = (session: string) =>
  useApp((app) => (app.live.get(session)?.activity.kind ?? "idle") !== "idle");

export function Composer({ session }: { session: Session }) {
  const t = useText();
  const { id } = session;
  const working = useWorking(id);
  const problem = useDraft(id, (draft) => draft.problem);
  const sendable = useDraft(id, hasContent);
  const isStatus = useDraft(id, (draft) => draft.text.trim() === "/status");
  const abilities = useCall(
    "abilities",
    { session: id },
    (event) => event.kind === "live" && event.live.session === id,
  ).data;
  const picker = useRef<HTMLInputElement>(null);
  useEffect(() => void keepDraft(id), [id]);
  useDroppedImages(id);

  const send = () => {
    if (!isStatus) return sendDraft(id, announceSent);
    editDraft(id, () => ({ text: "" }));
    showPanel("status");
  };
  return (
    <>
      <ProblemView problem={problem} />
      <div className="composer">
        <Attachments session={id} />
        <Editor session={id} commands={abilities?.commands ?? []} onSend={send} />
        <div className="composer-bar">
          <Controls session={session} models={abilities?.models ?? []} />
          <input
            ref={picker}
            hidden
            multiple
            type="file"
            accept={IMAGE_TYPES.join()}
            onChange={({ target }) => {
              void attach(id, [...(target.files ?? [])]);
              target.value = "";
            }}
          />
          <IconButton icon={ImagePlus} label={t("composer-attach")} onClick={() => picker.current?.click()} />
          {working && (
            <IconButton
              variant="default"
              className="composer-stop"
              icon={Square}
              label={t("composer-stop")}
              onClick={() => void tell(id, { kind: "stop" })}
            />
          )}
          <IconButton
            variant="primary"
            icon={ArrowUp}
            label={working ? t("composer-enqueue") : t("composer-send")}
            disabled={!sendable}
            onMouseDown={(event) => event.preventDefault()}
            onClick={send}
          />
        </div>
      </div>
    </>
  );
}

function Attachments({ session }: { session: string }) {
  const t = useText();
  const images = useDraft(session, (draft) => draft.images);
  if (images.length === 0) return null;
  return (
    <ul className="attachments plain-list row wrap">
      {images.map((image, index) => (
        <li key={index}>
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
    </ul>
  );
}

/** The only part that is drawn again for each key. */
function Editor({
  session,
  commands,
  onSend,
}: {
  session: string;
  commands: SlashCommand[];
  onSend: () => void;
}) {
  const t = useText();
  const working = useWorking(session);
  const text = useDraft(session, (draft) => draft.text);
  const field = useRef<HTMLTextAreaElement>(null);
  // Completions open by typing, and close when the caret or the focus leaves.
  const [typedTo, setTypedTo] = useState(0);
  const [chosen, setChosen] = useState(0);
  const { options, typed, stale } = useCompletions(session, text.slice(0, typedTo), commands);
  const active = Math.min(chosen, options.length - 1);
  const option = options[active];
  const setText = (text: string) => editDraft(session, () => ({ text }));
  const recall = useHistory(session, setText);
  useEffect(() => () => markDraft(session, { composing: false }), [session]);

  const complete = ({ insert }: Completion) => {
    const start = text.slice(0, typedTo - typed) + insert;
    flushSync(() => setText(start + text.slice(typedTo)));
    field.current?.setSelectionRange(start.length, start.length);
    setTypedTo(start.length);
  };

  /** Says whether it took the key. */
  const chooseWith = ({ key, shiftKey }: KeyboardEvent, option: Completion) => {
    if (key === "ArrowDown") setChosen((active + 1) % options.length);
    else if (key === "ArrowUp") setChosen((active || options.length) - 1);
    else if (key === "Escape") setTypedTo(0);
    else if (shiftKey || stale) return false;
    else if (key === "Tab" || (key === "Enter" && option.insert.trim() !== text.trim())) complete(option);
    else return false;
    return true;
  };

  const actOn = (event: KeyboardEvent<HTMLTextAreaElement>) => {
    const { key, code, shiftKey } = event;
    // WebKitGTK gives Shift+Tab no `key`.
    if (code === "Tab" && shiftKey) void tell(session, { kind: "cycle_mode" });
    else if (shiftKey) return false;
    else if (key === "Enter") void (isHeld(event.nativeEvent) || onSend());
    else if (key === "Escape" && working) void (isHeld(event.nativeEvent) || tell(session, { kind: "stop" }));
    else if (key === "ArrowUp" || key === "ArrowDown")
      return recall(event.currentTarget, key === "ArrowUp" ? 1 : -1);
    else return false;
    return true;
  };

  return (
    <div className="composer-editor" data-text={text.slice(0, 3000)}>
      {option && (
        <Options
          id="completions"
          label={t("composer-suggestions")}
          options={options}
          active={active}
          onPick={complete}
        />
      )}
      <textarea
        ref={field}
        data-composer
        rows={1}
        aria-label={t("composer-message")}
        aria-autocomplete="list"
        aria-controls={option && "completions"}
        aria-activedescendant={option && `completions-${active}`}
        placeholder={working ? t("composer-placeholder-working") : t("composer-placeholder")}
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          setTypedTo(target.selectionStart);
          setChosen(0);
        }}
        onSelect={({ currentTarget }) => currentTarget.selectionStart !== typedTo && option && setTypedTo(0)}
        onBlur={() => setTypedTo(0)}
        onKeyDown={(event) => {
          if (isComposing(event.nativeEvent) || event.altKey) return;
          if ((option && chooseWith(event, option)) || actOn(event)) event.preventDefault();
        }}
        onCompositionStart={() => markDraft(session, { composing: true })}
        onCompositionEnd={() => markDraft(session, { composing: false })}
        onPaste={(event) =>
          void attempt(pastedImages(event.clipboardData).then((blobs) => attach(session, blobs)))
        }
      />
    </div>
  );
}
