// Where each session stands, and the order in which they need the user.

import type { About, Live, Session, Unfinished } from "../backend";

export type SessionStatus = About["kind"] | Unfinished | "finished" | "working" | "idle";

const isWorking = (live: Live | undefined) => live !== undefined && live.activity.kind !== "idle";

export function sessionStatusOf(session: Session, live: Live | undefined): SessionStatus {
  if (live?.asks[0]) return live.asks[0].about.kind;
  if (isWorking(live)) return "working";
  return session.unfinished ?? (session.unread ? "finished" : "idle");
}

/** It asks something, or its turn has ended and the user has not seen how. */
export const needsYou = (session: Session, live: Live | undefined) =>
  Boolean(live?.asks.length) || (session.unread && !isWorking(live));

export const newestFirst = (a: Session, b: Session) =>
  a.updatedAt < b.updatedAt ? 1 : a.updatedAt > b.updatedAt ? -1 : 0;

/** Held sessions, then unfinished ones, then finished ones; of each, first the one that has waited longest. */
export function inboxOf(sessions: ReadonlyMap<string, Session>, live: ReadonlyMap<string, Live>): Session[] {
  const rank = ({ id, unfinished }: Session) => (live.get(id)?.asks.length ? 0 : unfinished ? 1 : 2);
  return [...sessions.values()]
    .filter((session) => needsYou(session, live.get(session.id)))
    .sort((a, b) => rank(a) - rank(b) || newestFirst(b, a));
}
