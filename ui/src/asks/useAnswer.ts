import { useState } from "react";
import type { Answer } from "../backend";
import { tell } from "../state";
import { setAnswerSent } from "./partialAnswers";

/** Sends one answer, and another only if that was refused. The ask stays on screen until the service removes it. */
export function useAnswer(session: string, ask: string) {
  const [isSent, setIsSent] = useState(false);
  const markSent = (isSent: boolean) => {
    setIsSent(isSent);
    setAnswerSent(session, ask, isSent);
  };
  return (answer: Answer) => {
    if (isSent) return;
    markSent(true);
    void tell(session, { kind: "answer", ask, answer }).then(markSent);
  };
}
