// Turns the sessions into flat rows for a virtual list.

import { create } from "zustand";
import type { Live, Session } from "../backend";
import { needsYou, newestFirst, projectOf, showSession, useApp } from "../state";

export type Group =
  { kind: "pinned" | "archived" | "rehearsals" | "scripts" } | { kind: "folder"; path: string };
export type Row =
  { key: string; session: Session } | { key: string; group: Group; count: number; open: boolean };

/** This says, by a group's key, whether the group is collapsed. */
export const useFolded = create<Record<string, boolean>>(() => ({ archived: true, scripts: true }));

const RANKS: Record<Group["kind"], number> = { pinned: 0, folder: 1, rehearsals: 1, scripts: 2, archived: 3 };

function groupOf(session: Session): Group {
  if (session.archived) return { kind: "archived" };
  if (session.pinned) return { kind: "pinned" };
  if (session.isScripted) return { kind: "scripts" };
  return session.rehearsal ? { kind: "rehearsals" } : { kind: "folder", path: projectOf(session) };
}

export function rowsOf(
  sessions: ReadonlyMap<string, Session>,
  live: ReadonlyMap<string, Live>,
  folded: Record<string, boolean>,
): Row[] {
  const groups = new Map<string, { group: Group; waiting: Session[]; others: Session[] }>();
  for (const session of [...sessions.values()].sort(newestFirst)) {
    const group = groupOf(session);
    const key = group.kind === "folder" ? `folder ${group.path}` : group.kind;
    const members = groups.get(key) ?? { group, waiting: [], others: [] };
    groups.set(key, members);
    members[needsYou(session, live.get(session.id)) ? "waiting" : "others"].push(session);
  }
  return [...groups]
    .sort(([, a], [, b]) => RANKS[a.group.kind] - RANKS[b.group.kind])
    .flatMap(([key, { group, waiting, others }]) => [
      { key, group, count: waiting.length + others.length, open: !folded[key] },
      ...(folded[key] ? [] : [...waiting, ...others]).map((session) => ({ key: session.id, session })),
    ]);
}

/** Shows the session above or below the selected one. */
export function stepSession(step: 1 | -1) {
  const { sessions, live, selected } = useApp.getState();
  const listed = rowsOf(sessions, live, useFolded.getState()).filter((row) => "session" in row);
  const next = listed.at((listed.findIndex(({ key }) => key === selected) + step) % listed.length);
  if (next) showSession(next.key);
}
