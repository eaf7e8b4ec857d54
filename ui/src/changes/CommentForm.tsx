import type { KeyboardEvent } from "react";
import { useText } from "../i18n";
import { Button, Field, Visible } from "../kit";
import { appendToDraft, useKept } from "../state";
import { type Line, SIGN_NAMES } from "./lines";

const QUOTE_LIMIT = 300;

export interface Commented {
  path: string;
  line: Line;
  /** Gets the focus back after Cancel. */
  from: HTMLElement;
}

/** It stands below the list, so that no refresh of a diff can take away what is being typed. */
export function CommentForm({
  session,
  on,
  onClose,
}: {
  session: string;
  on: Commented;
  onClose: () => void;
}) {
  const t = useText();
  const [comment = "", setComment] = useKept<string>(`comment ${session}`);
  const place = t("changes-place", { path: on.path, line: on.line.number, sign: SIGN_NAMES[on.line.sign] });
  const quote = on.line.text.trim().slice(0, QUOTE_LIMIT);

  const close = () => {
    setComment(undefined);
    onClose();
  };
  const add = () => {
    if (!comment.trim()) return;
    close();
    appendToDraft(session, `${place}\n> ${quote}\n\n${comment.trim()}`);
  };
  const cancel = () => {
    close();
    on.from.focus();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    // WebKit ends a composition before its Enter arrives, and marks that key with code 229.
    if (event.nativeEvent.isComposing || event.keyCode === 229) return;
    const adds = event.key === "Enter" && !event.shiftKey && event.target instanceof HTMLTextAreaElement;
    if (!adds && event.key !== "Escape") return;
    event.preventDefault();
    event.stopPropagation();
    (adds ? add : cancel)();
  };

  return (
    <div className="changes-comment stack" onKeyDown={onKeyDown}>
      <div className="mono">
        <div className="muted truncate">
          <Visible text={place} />
        </div>
        <div className="truncate">
          <Visible text={quote} />
        </div>
      </div>
      <Field label={t("changes-comment-on", { line: on.line.number })}>
        <textarea
          key={place}
          autoFocus
          rows={3}
          value={comment}
          onChange={(event) => setComment(event.target.value)}
        />
      </Field>
      <div className="row">
        <Button small variant="primary" disabled={!comment.trim()} onClick={add}>
          {t("changes-add-comment")}
        </Button>
        <Button small onClick={cancel}>
          {t("cancel")}
        </Button>
      </div>
    </div>
  );
}
