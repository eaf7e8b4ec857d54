// What the user has entered into an ask, and not yet sent.

import { useEffect } from "react";
import { addParagraph, retainedState, retainState, useApp, useRetainedState } from "../state";

export interface Reply {
  labels: string[];
  /** The user's own answer, beside or in place of the options. */
  own: string;
}

interface PartialAnswer {
  /** The replies are keyed by the index of their question. */
  replies?: Record<number, Reply>;
  isSent?: boolean;
}

type ByAsk = Record<string, PartialAnswer>;

const keyOf = (session: string) => `answers ${session}`;

export function usePartialAnswer(session: string, ask: string) {
  const [answers, setAnswers] = useRetainedState<ByAsk>(keyOf(session));
  const answer = answers?.[ask] ?? {};
  const change = (changes: PartialAnswer) => setAnswers({ ...answers, [ask]: { ...answer, ...changes } });
  return [answer, change] as const;
}

export function setAnswerSent(session: string, ask: string, isSent: boolean) {
  const answers = retainedState<ByAsk>(keyOf(session));
  if (answers?.[ask]) retainState(keyOf(session), { ...answers, [ask]: { ...answers[ask], isSent } });
}

/** An ask can end unanswered, as by Stop or when the window closes. What was typed into it moves to the draft. */
export function useRescuedAnswers(session: string) {
  const [answers, setAnswers] = useRetainedState<ByAsk>(keyOf(session));
  const asks = useApp((app) => app.live.get(session)?.asks);
  const isKnown = useApp((app) => app.listed);
  useEffect(() => {
    const isOpen = ([ask]: [string, PartialAnswer]) => asks?.some(({ id }) => id === ask);
    const all = Object.entries(answers ?? {});
    if (!isKnown || all.every(isOpen)) return;
    const open = all.filter(isOpen);
    setAnswers(open.length > 0 ? Object.fromEntries(open) : undefined);
    for (const [, { replies = {}, isSent }] of all.filter((entry) => !isOpen(entry))) {
      const typed = Object.values(replies)
        .map(({ own }) => own)
        .filter((text) => text.trim());
      if (!isSent && typed.length > 0) addParagraph(session, typed.join("\n"));
    }
  }, [session, answers, setAnswers, asks, isKnown]);
}
