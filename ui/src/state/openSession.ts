// Shows a session that takes a moment to open. What the user types meanwhile becomes its draft.

import type { Session } from "../backend";
import { finishTypeAhead, focusComposer, startTypeAhead, suspendTypeAhead, type TypedAhead } from "../kit";
import { showNewSession, showSession, useApp } from "./app";
import { addParagraph, patchDraft } from "./drafts";

function putInDraft(session: string, { text, isSubmitted }: TypedAhead) {
  if (text) addParagraph(session, text);
  if (isSubmitted) patchDraft(session, { sendsAtOnce: true });
}

/** Nothing has opened, so what was typed stays unsent in the selected session, or waits for the next that opens. */
export function cancelTypeAhead() {
  const { selected, page } = useApp.getState();
  suspendTypeAhead();
  if (!selected || page === "start") return;
  putInDraft(selected, finishTypeAhead());
  if (!page) focusComposer();
}

/** Shows the session that a call is creating. `firstMessage` is sent in it. */
export async function openNewSession(creating: Promise<Session>, firstMessage = "") {
  startTypeAhead();
  const session = await creating.catch((error: unknown) => {
    cancelTypeAhead();
    throw error;
  });
  const typed = finishTypeAhead();
  if (firstMessage) addParagraph(session.id, firstMessage);
  putInDraft(session.id, typed.text ? typed : { text: "", isSubmitted: firstMessage !== "" });
  showNewSession(session);
  return session;
}

let isOpeningFromShell = false;

/** `holdpoint FOLDER` has been run, or has ended without a session to show. */
export function setOpeningFromShell(isOpening: boolean) {
  if (isOpening) startTypeAhead();
  else if (isOpeningFromShell) cancelTypeAhead();
  isOpeningFromShell = isOpening;
}

/** Shows the session that `holdpoint FOLDER` or a click on a notification asks for. */
export function showRequestedSession(session: string) {
  const takesTypedText = isOpeningFromShell;
  isOpeningFromShell = false;
  const show = () => {
    if (takesTypedText) putInDraft(session, finishTypeAhead());
    showSession(session);
  };
  const { ready, sessions } = useApp.getState();
  if (!ready || sessions.has(session)) return show();
  // The request can overtake the event that announces the session. Until then the start page would take the keys.
  const stop = useApp.subscribe(({ sessions }) => {
    if (!sessions.has(session)) return;
    stop();
    show();
  });
}
