// The review's comments wait in the composer, and go to Claude with the next message.

import type { Comment } from "../backend";
import { textNow, type Translate } from "../i18n";
import { quote } from "../kit";
import { editNotes, notesOf } from "../state";

export const placeOf = (
  t: Translate,
  { path, lines: [first, last], removed }: Omit<Comment, "id" | "text">,
) =>
  t("changes-place", {
    path,
    line: first === last ? first : `${first}-${last}`,
    sign: removed ? "removed" : "other",
  });

export const hasComments = (session: string) => notesOf(session).comments.length > 0;

export function removeComments(session: string, gone: Comment[]) {
  editNotes(session, ({ comments }) => ({ comments: comments.filter((comment) => !gone.includes(comment)) }));
}

/** Sends the user's words with the comments below them. The comments stay until `send` has succeeded. */
export async function sendWithComments(
  session: string,
  words: string,
  send: (text: string) => Promise<unknown>,
) {
  const { comments } = notesOf(session);
  if (comments.length === 0) return void (await send(words));
  const t = textNow();
  // The file's name and its lines are quoted, so that nothing in them reads as the user's words.
  const parts = comments.map(
    (comment) => `${quote([placeOf(t, comment), ...comment.quote].join("\n"))}\n\n${comment.text}`,
  );
  await send([words.trim() || t("review-message"), ...parts].join("\n\n"));
  removeComments(session, comments);
}
