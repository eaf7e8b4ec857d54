import {
  type ClipboardEvent,
  type FocusEvent,
  type KeyboardEvent,
  useEffect,
  useId,
  useRef,
  useState,
} from "react";
import { flushSync } from "react-dom";
import type { SlashCommand } from "../backend";
import { useText } from "../i18n";
import { attempt, isComposing, isHeld, SuggestionList } from "../kit";
import { draftOf, editDraft, patchDraft, showDialog, tell, useDraft, useHasReviewOrFind } from "../state";
import { readPasted } from "./attachments";
import { type Completion, useCompletions } from "./completion";
import { useHistory, useHistorySearch } from "./history";
import type { Decision } from "./useDecision";

/** A paste that is larger than either of these is replaced by a placeholder. */
const MAX_INLINE_PASTE = { lines: 20, characters: 2000 };
const DOUBLE_KEY_MS = 600;

/** This is the composer's text field, and the only part of it that is rendered again for each key. */
export function Editor({
  session,
  working,
  inTurn,
  refuses,
  commands,
  onSend,
}: {
  session: string;
  /** A turn or a command of the user's is running, which Esc can stop. */
  working: boolean;
  inTurn: boolean;
  /** The field is the last choice of this kind of ask. */
  refuses?: Decision["kind"];
  commands: SlashCommand[];
  onSend: (steer: boolean) => void;
}) {
  const t = useText();
  const id = useId();
  const lastEscape = useRef(-Infinity);
  const text = useDraft(session, (draft) => draft.text);
  const field = useRef<HTMLTextAreaElement>(null);
  // Completions open by typing, and close when the caret or the focus leaves.
  const [typedTo, setTypedTo] = useState(0);
  const [chosen, setChosen] = useState(0);
  const search = useHistorySearch(session, text);
  const { options: completions, typed, stale } = useCompletions(session, text.slice(0, typedTo), commands);
  const options = search.isOn ? search.matches : completions;
  const active = Math.min(chosen, options.length - 1);
  const option = options[active];
  const setText = (text: string) => editDraft(session, () => ({ text }));
  const recall = useHistory(session, setText);
  useEffect(() => () => patchDraft(session, { composing: false }), [session]);

  const escapeCloses = useHasReviewOrFind(session);
  // A new field has its caret before the text, where the next key does not belong.
  const hasHadFocus = useRef(false);
  const placeCaret = ({ currentTarget }: FocusEvent<HTMLTextAreaElement>) => {
    if (!hasHadFocus.current) currentTarget.setSelectionRange(text.length, text.length);
    hasHadFocus.current = true;
  };

  const complete = ({ insert }: Completion) => {
    const start = text.slice(0, typedTo - typed) + insert;
    flushSync(() => setText(start + text.slice(typedTo)));
    field.current?.setSelectionRange(start.length, start.length);
    setTypedTo(start.length);
  };

  const takeMatch = ({ insert }: Completion) => {
    search.setIsOn(false);
    setTypedTo(0);
    setText(insert);
  };

  /** Handles Ctrl+R and the keys of the search that it begins, and says whether it did. */
  const searchWith = ({ key, ctrlKey, shiftKey, altKey }: KeyboardEvent) => {
    const isShortcut = ctrlKey && !shiftKey && !altKey && key.toLowerCase() === "r";
    if (!search.isOn && !isShortcut) return false;
    if (!search.isOn) {
      search.setIsOn(true);
      setChosen(0);
    } else if (isShortcut || key === "ArrowDown") setChosen(option ? (active + 1) % options.length : 0);
    else if (key === "ArrowUp") setChosen(option ? (active || options.length) - 1 : 0);
    else if (key === "Escape") search.setIsOn(false);
    else if (key === "Enter" || (key === "Tab" && option)) void (option && takeMatch(option));
    else return false;
    return true;
  };

  /** Handles a key while suggestions are shown, and says whether it did. */
  const chooseWith = ({ key, shiftKey }: KeyboardEvent, option: Completion) => {
    if (key === "ArrowDown") setChosen((active + 1) % options.length);
    else if (key === "ArrowUp") setChosen((active || options.length) - 1);
    else if (key === "Escape") setTypedTo(0);
    else if (shiftKey || stale) return false;
    else if (key === "Tab" || (key === "Enter" && option.insert.trim() !== text.trim())) complete(option);
    else return false;
    return true;
  };

  const escape = (at: number) => {
    const isSecond = at - lastEscape.current < DOUBLE_KEY_MS;
    lastEscape.current = working || isSecond ? -Infinity : at;
    if (working) void tell(session, { kind: "stop" });
    else if (isSecond) showDialog({ kind: "rewind", session });
  };

  const paste = (event: ClipboardEvent) => {
    const pasted = event.clipboardData.getData("text/plain").replaceAll("\r\n", "\n");
    if (!pasted) return void attempt(readPasted(event.clipboardData).then((attach) => attach?.(session)));
    const lines = pasted.trimEnd().split("\n").length;
    if (lines <= MAX_INLINE_PASTE.lines && pasted.length <= MAX_INLINE_PASTE.characters) return;
    event.preventDefault();
    const { placeholders } = draftOf(session);
    const placeholder = `[${t("composer-pasted", { number: Object.values(placeholders).filter((text) => !text.startsWith('@"')).length + 1, lines })}]`;
    patchDraft(session, { placeholders: { ...placeholders, [placeholder]: pasted } });
    // `execCommand` keeps the field's undo history, which setting its value would not.
    document.execCommand("insertText", false, placeholder);
  };

  const actOn = (event: KeyboardEvent<HTMLTextAreaElement>) => {
    const { key, code, shiftKey, altKey } = event;
    if (altKey && key !== "Enter") return false;
    // WebKitGTK gives Shift+Tab no `key`.
    if (code === "Tab" && shiftKey && !refuses) void tell(session, { kind: "cycle_mode" });
    else if (shiftKey) return false;
    else if (key === "Enter") void (isHeld(event.nativeEvent) || onSend(!altKey));
    else if (key === "Escape" && escapeCloses) return false;
    else if (key === "Escape") void (isHeld(event.nativeEvent) || escape(event.timeStamp));
    else if (key === "ArrowUp" || key === "ArrowDown")
      return recall(event.currentTarget, key === "ArrowUp" ? 1 : -1);
    else return false;
    return true;
  };

  const placeholder = () => {
    if (search.isOn) return t("composer-history-search");
    if (refuses) return t("composer-placeholder-refusal", { kind: refuses });
    if (!inTurn) return t("composer-placeholder");
    return t("composer-placeholder-working", { escape: escapeCloses ? "closes" : "stops" });
  };

  return (
    <div
      className="composer-editor"
      data-text={text.slice(0, 3000) || (refuses && placeholder())}
      data-shell={text.startsWith("!") || undefined}
    >
      {option && (
        <SuggestionList
          id={id}
          label={search.isOn ? t("composer-history") : t("composer-suggestions")}
          options={options}
          active={active}
          onPick={search.isOn ? takeMatch : complete}
        />
      )}
      {search.isOn && !option && !search.loading && (
        <p className="options muted" role="status">
          {t("composer-history-none")}
        </p>
      )}
      <textarea
        ref={field}
        data-composer
        rows={1}
        aria-label={t("composer-message")}
        aria-autocomplete="list"
        aria-controls={option && id}
        aria-activedescendant={option && `${id}-${active}`}
        placeholder={placeholder()}
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          setTypedTo(target.selectionStart);
          setChosen(0);
        }}
        onSelect={({ currentTarget }) => currentTarget.selectionStart !== typedTo && option && setTypedTo(0)}
        onFocus={placeCaret}
        onBlur={() => {
          setTypedTo(0);
          search.setIsOn(false);
        }}
        onKeyDown={(event) => {
          if (isComposing(event.nativeEvent)) return;
          const isTaken =
            searchWith(event) || (option && !event.altKey && chooseWith(event, option)) || actOn(event);
          if (isTaken) event.preventDefault();
        }}
        onCompositionStart={() => patchDraft(session, { composing: true })}
        onCompositionEnd={() => patchDraft(session, { composing: false })}
        onPaste={paste}
      />
    </div>
  );
}
