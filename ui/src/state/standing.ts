// Where each session stands, and the order in which they need the user.

import type { About, Live, Session } from "../backend";

export type Standing = About["kind"] | "finished" | "working" | "idle";

export function standingOf(session: Session, live: Live | undefined): Standing {
  if (live?.asks[0]) return live.asks[0].about.kind;
  if (live && live.activity.kind !== "idle") return "working";
  return session.unread ? "finished" : "idle";
}

export const needsYou = (standing: Standing) => standing !== "working" && standing !== "idle";

export const newestFirst = (a: Session, b: Session) =>
  a.updatedAt < b.updatedAt ? 1 : a.updatedAt > b.updatedAt ? -1 : 0;

/** Sessions that are held come before those that have finished; of each, the one that has waited longest. */
export function inboxOf(sessions: ReadonlyMap<string, Session>, live: ReadonlyMap<string, Live>): Session[] {
  const finished = (session: Session) => Number(!live.get(session.id)?.asks.length);
  return [...sessions.values()]
    .filter((session) => needsYou(standingOf(session, live.get(session.id))))
    .sort((a, b) => finished(a) - finished(b) || newestFirst(b, a));
}

/** The folder that a session is listed under. A worktree counts as its repository. */
export const projectOf = (session: Session) => session.worktree?.repository ?? session.folder;

export const lastName = (path: string) => path.split(/[/\\]/).findLast(Boolean) ?? path;
