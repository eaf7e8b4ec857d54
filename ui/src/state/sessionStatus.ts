// Derives each session's status, and the order in which sessions need the user.

import type { About, Live, PullRequestNews, Session, Unfinished } from "../backend";

export type SessionStatus = About["kind"] | Unfinished | PullRequestNews | "finished" | "working" | "idle";

const isWorking = (live: Live | undefined) => live !== undefined && live.activity.kind !== "idle";

export function sessionStatusOf(session: Session, live: Live | undefined): SessionStatus {
  if (live?.asks[0]) return live.asks[0].about.kind;
  if (isWorking(live)) return "working";
  return session.unfinished ?? (session.unread ? (session.pullRequest?.news ?? "finished") : "idle");
}

/** Says whether a session asks something, or has ended a turn that the user has not seen. */
export const needsYou = (session: Session, live: Live | undefined) =>
  Boolean(live?.asks.length) || (session.unread && !isWorking(live));

/** A session stays active for the few minutes in which it keeps its process, so its row does not drop at once. */
export const isActive = (session: Session, live: Live | undefined) =>
  needsYou(session, live) || isWorking(live) || Boolean(live?.hasProcess);

export const lastCreatedFirst = (a: Session, b: Session) => Date.parse(b.createdAt) - Date.parse(a.createdAt);

export const newestFirst = (a: Session, b: Session) =>
  a.updatedAt < b.updatedAt ? 1 : a.updatedAt > b.updatedAt ? -1 : 0;

/** Lists held sessions, then unfinished ones, then finished ones. Within each group the longest wait comes first. */
export function inboxOf(sessions: ReadonlyMap<string, Session>, live: ReadonlyMap<string, Live>): Session[] {
  const rank = ({ id, unfinished }: Session) => (live.get(id)?.asks.length ? 0 : unfinished ? 1 : 2);
  return [...sessions.values()]
    .filter((session) => needsYou(session, live.get(session.id)))
    .sort((a, b) => rank(a) - rank(b) || newestFirst(b, a));
}
