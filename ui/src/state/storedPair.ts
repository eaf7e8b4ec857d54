// Two sessions that are side by side come back so in the next window.

import { useApp } from "./app";
import { useConnection } from "./connection";

const key = () => `pair ${useConnection.getState().host ?? ""}`;

/** Returns the ids of the left session, the right one and the selected one, or none. */
export const storedPair = () => localStorage.getItem(key())?.split(" ") ?? [];

/** Call this once all sessions are listed. A pair of which one session is gone is forgotten. */
export function restorePair([left = "", right = "", selected = left]: string[]) {
  const { sessions } = useApp.getState();
  if (sessions.has(left) && sessions.has(right)) useApp.setState({ pair: [left, right], selected });
  store();
  useApp.subscribe((now, before) => {
    if (now.pair !== before.pair || now.selected !== before.selected) store();
  });
}

function store() {
  const { pair, selected } = useApp.getState();
  if (pair) localStorage.setItem(key(), [...pair, selected].join(" "));
  else localStorage.removeItem(key());
}
