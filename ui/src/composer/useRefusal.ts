import { useState } from "react";
import { draftOf, useApp, useDraft } from "../state";

/**
 * A message that the user writes while an approval or a plan waits is their answer to it: a refusal with that reason.
 * Returns the ask that Enter would refuse. A command, or a draft from before the ask, is sent as usual.
 */
export function useRefusal(session: string) {
  const ask = useApp((app) => app.live.get(session)?.asks[0]);
  const [arrival, setArrival] = useState({ ask: ask?.id, text: "" });
  if (arrival.ask !== ask?.id) setArrival({ ask: ask?.id, text: draftOf(session).text.trim() });
  const isReason = useDraft(session, ({ text, images }) => {
    const wasBegunEarlier = arrival.text !== "" && text.trim().startsWith(arrival.text);
    return /^\s*[^\s/!]/.test(text) && images.length === 0 && !wasBegunEarlier;
  });
  const kind = ask?.about.kind;
  return ask && isReason && (kind === "approval" || kind === "plan") ? { ask: ask.id, kind } : undefined;
}
