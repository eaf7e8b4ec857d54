import { MessageSquare, X } from "lucide-react";
import { useState } from "react";
import { call, type Comment } from "../backend";
import { type Translate, useText } from "../i18n";
import { Button, Confirm, IconButton, quote } from "../kit";
import { showReview } from "../state";
import { placeOf } from "./CommentForm";
import { editNotes, useNotes } from "./notes";

/** The file's name and its lines are quoted, so that nothing in them reads as the user's words. */
function messageOf(t: Translate, comments: Comment[]) {
  const parts = comments.map(
    (comment) => `${quote([placeOf(t, comment), ...comment.quote].join("\n"))}\n\n${comment.text}`,
  );
  return [t("review-message"), ...parts].join("\n\n");
}

/** All comments, which go to Claude as one message. */
export function Comments({ session }: { session: string }) {
  const t = useText();
  const comments = useNotes(session, (notes) => notes.comments);
  const [open, setOpen] = useState(false);
  if (comments.length === 0) return null;
  const remove = (gone: Comment[]) =>
    editNotes(session, ({ comments }) => ({
      comments: comments.filter((comment) => !gone.includes(comment)),
    }));
  const send = async () => {
    const message = { id: crypto.randomUUID(), text: messageOf(t, comments), images: [] };
    await call("send_message", { session, message, steer: true });
    remove(comments);
    showReview(session, null);
  };
  const title = t("review-comments", { count: comments.length });
  return (
    <>
      <Button small variant="primary" icon={MessageSquare} onClick={() => setOpen(true)}>
        {title}
      </Button>
      {open && (
        <Confirm
          operation={["send_comments", session]}
          title={title}
          action={t("review-send")}
          onConfirm={send}
          onClose={() => setOpen(false)}
        >
          {comments.map((comment) => (
            <div key={comment.id} className="row">
              <div className="grow">
                <div className="mono muted">{placeOf(t, comment)}</div>
                <p className="long-text">{comment.text}</p>
              </div>
              <IconButton
                small
                icon={X}
                label={t("review-remove-comment")}
                onClick={() => remove([comment])}
              />
            </div>
          ))}
        </Confirm>
      )}
    </>
  );
}
