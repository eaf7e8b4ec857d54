import { useState } from "react";
import { type Answer, call } from "../backend";
import { runOperation } from "../kit";
import { draftOf, sendDraft, useApp, useDraft } from "../state";
import { sendWithComments } from "./attachedComments";

/** An approval or a plan that has taken the composer's place. The composer's field is its last choice, the refusal. */
export interface Decision {
  ask: string;
  kind: "approval" | "plan";
  /** The number of the refusal among the choices. */
  refusalKey: number;
  /** The field holds words that are meant for this ask. A command, or a draft from before the ask, is not. */
  hasWords: boolean;
  /** The user has chosen the refusal by its number, so Enter refuses even with no words. */
  isRefusing: boolean;
  beginRefusal: () => void;
  refuse: () => void;
  /** Answers with the field's words, and clears them once the answer has been accepted. */
  answerWithWords: (answerOf: (words: string) => Answer) => void;
}

export function useDecision(session: string): Decision | undefined {
  const ask = useApp((app) => app.live.get(session)?.asks[0]);
  const [arrival, setArrival] = useState({ ask: ask?.id, text: "" });
  if (arrival.ask !== ask?.id) setArrival({ ask: ask?.id, text: draftOf(session).text.trim() });
  const isEmpty = useDraft(session, ({ text }) => text.trim() === "");
  if (isEmpty && arrival.text !== "") setArrival({ ask: ask?.id, text: "" });
  const [refused, setRefused] = useState<string>();
  const hasWords = useDraft(session, ({ text, images }) => {
    const wasBegunEarlier = arrival.text !== "" && text.trim().startsWith(arrival.text);
    return ask !== undefined && /^\s*[^\s/!]/.test(text) && images.length === 0 && !wasBegunEarlier;
  });
  const kind = ask?.about.kind;
  if (!ask || (kind !== "approval" && kind !== "plan")) return undefined;
  const send = (answer: Answer) => call("tell", { session, intent: { kind: "answer", ask: ask.id, answer } });
  const answerWithWords: Decision["answerWithWords"] = (answerOf) =>
    sendDraft(session, async ({ text }) => {
      await sendWithComments(session, text.trim(), (words) => send(answerOf(words)));
      return { isCommand: false };
    });
  return {
    ask: ask.id,
    kind,
    refusalKey: kind === "plan" ? 4 : 3,
    hasWords,
    isRefusing: refused === ask.id,
    beginRefusal: () => setRefused(ask.id),
    refuse() {
      if (hasWords) answerWithWords((reason) => ({ kind: "deny", reason }));
      else void runOperation(["refuse", ask.id], () => send({ kind: "deny", reason: "" }));
    },
    answerWithWords,
  };
}
