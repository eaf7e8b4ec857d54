import type { FocusEvent, KeyboardEvent } from "react";
import type { Comment, ReviewFile } from "../backend";
import type { Line } from "../changes/lines";
import { useText } from "../i18n";
import { Button, Field, isComposing } from "../kit";
import { editNotes, useRetainedState } from "../state";
import { placeOf } from "../composer/attachedComments";
import { keyOf } from "./notes";
import { commentOn } from "./rows";

export interface Commented {
  file: string;
  on: Omit<Comment, "id" | "text">;
  /** This element gets the focus back. */
  from: HTMLElement;
}

export function commentedOn(file: ReviewFile, lines: Line[], from: HTMLElement): Commented {
  return { file: keyOf(file), from, on: commentOn(file.path, lines) };
}

/** The form stands below the diff, so that no refresh can take away what is being typed. */
export function CommentForm({
  session,
  onOpen,
}: {
  session: string;
  onOpen: (path: string, line: number) => void;
}) {
  const t = useText();
  const [commented, setCommented] = useRetainedState<Commented>(`commented ${session}`);
  const [text = "", setText] = useRetainedState<string>(`comment ${session}`);
  if (!commented) return null;
  const { on, from } = commented;
  const clear = () => {
    setText(undefined);
    setCommented(undefined);
  };
  const close = () => {
    clear();
    from.focus();
  };
  const attach = (then: () => void) => {
    if (!text.trim()) return;
    editNotes(session, ({ comments }) => ({
      comments: [...comments, { ...on, id: crypto.randomUUID(), text: text.trim() }],
    }));
    then();
  };
  const add = () => attach(close);
  // A user who goes on to write the message expects the comment to go with it.
  const onBlur = ({ relatedTarget }: FocusEvent) => {
    if (relatedTarget?.closest(`[data-pane="${CSS.escape(session)}"] .composer`)) attach(clear);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const adds = event.key === "Enter" && !event.shiftKey && event.target instanceof HTMLTextAreaElement;
    if (isComposing(event.nativeEvent) || (!adds && event.key !== "Escape")) return;
    event.preventDefault();
    (adds ? add : close)();
  };
  return (
    <div className="review-comment stack" onKeyDown={onKeyDown} onBlur={onBlur}>
      <Field label={t("review-comment-on", { place: placeOf(t, on) })}>
        <textarea
          key={placeOf(t, on)}
          autoFocus
          rows={2}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      </Field>
      <div className="row wrap">
        <Button small variant="primary" disabled={!text.trim()} onClick={add}>
          {t("review-add-comment")}
        </Button>
        <Button small onClick={close}>
          {t("cancel")}
        </Button>
        <span className="grow truncate muted small">{t("review-range-hint")}</span>
        <Button small variant="quiet" onClick={() => onOpen(on.path, on.lines[0])}>
          {t("review-open-line")}
        </Button>
      </div>
    </div>
  );
}
