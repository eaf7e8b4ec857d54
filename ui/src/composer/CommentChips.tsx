import { MessageSquare, X } from "lucide-react";
import type { Comment } from "../backend";
import { useText } from "../i18n";
import { focusComposer, IconButton, Visible } from "../kit";
import { baseName } from "../state";
import { placeOf, removeComments } from "./attachedComments";

/** Lists the review's comments among the attachments, because they go with the next message. */
export function CommentChips({ session, comments }: { session: string; comments: Comment[] }) {
  const t = useText();
  return comments.map((comment) => (
    <li key={comment.id} className="attachment-comment row small" title={comment.text}>
      <MessageSquare aria-hidden />
      <span className="truncate">
        <span className="muted">
          <Visible text={placeOf(t, { ...comment, path: baseName(comment.path) })} />
        </span>{" "}
        {comment.text}
      </span>
      <IconButton
        small
        icon={X}
        label={t("review-remove-comment")}
        onClick={() => {
          removeComments(session, [comment]);
          focusComposer();
        }}
      />
    </li>
  ));
}
