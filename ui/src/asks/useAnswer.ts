import { useState } from "react";
import type { Answer } from "../backend";
import { tell } from "../state";

/** One answer at a time. The ask stays on screen until the core takes it away. */
export function useAnswer(session: string, ask: string) {
  const [busy, setBusy] = useState(false);
  return (answer: Answer) => {
    if (busy) return;
    setBusy(true);
    void tell(session, { kind: "answer", ask, answer }).then(setBusy);
  };
}
