// Turns the sessions into flat rows for a virtual list.

import { create } from "zustand";
import { persist } from "zustand/middleware";
import type { Live, Session } from "../backend";
import { isActive, lastCreatedFirst, newestFirst, projectOf, showSession, useApp } from "../state";

export type Group =
  { kind: "pinned" | "archived" | "rehearsals" | "scripts" } | { kind: "folder"; path: string };

/** A group with its sessions' ids in order. Those after the first `shown` are folded away as older. */
export interface Section {
  key: string;
  group: Group;
  ids: string[];
  shown: number;
}

export type Row =
  | { kind: "group"; key: string; section: Section; isOpen: boolean }
  | { kind: "session"; key: string }
  | { kind: "older"; key: string; section: Section; isOpen: boolean };

type Flags = Record<string, boolean>;

/** These say, by a section's key, whether it is collapsed and whether its older sessions are shown. */
export const useCollapsed = create<Flags>()(
  persist((): Flags => ({ archived: true, scripts: true }), { name: "collapsed groups" }),
);
export const useOlderShown = create<Flags>(() => ({}));

const SHOWN_PER_FOLDER = 5;
const RANKS: Record<Group["kind"], number> = { pinned: 0, folder: 1, rehearsals: 1, scripts: 2, archived: 3 };

function groupOf(session: Session): Group {
  if (session.archived) return { kind: "archived" };
  if (session.pinned) return { kind: "pinned" };
  if (session.isScripted) return { kind: "scripts" };
  return session.rehearsal ? { kind: "rehearsals" } : { kind: "folder", path: projectOf(session) };
}

/** Active sessions come first. They are in the order of their creation, so that their work never reorders them. */
export function sectionsOf(
  sessions: ReadonlyMap<string, Session>,
  live: ReadonlyMap<string, Live>,
): Section[] {
  const all = [...sessions.values()];
  const active = new Set(
    all.filter((session) => isActive(session, live.get(session.id))).sort(lastCreatedFirst),
  );
  const sections = new Map<string, Section>();
  for (const session of [...active, ...all.filter((session) => !active.has(session)).sort(newestFirst)]) {
    const group = groupOf(session);
    const key = group.kind === "folder" ? `folder ${group.path}` : group.kind;
    const section = sections.get(key) ?? { key, group, ids: [], shown: 0 };
    sections.set(key, section);
    section.ids.push(session.id);
    const neverFolds = group.kind === "pinned" || group.kind === "archived";
    if (neverFolds || active.has(session) || section.shown < SHOWN_PER_FOLDER) section.shown += 1;
  }
  return [...sections.values()].sort((a, b) => RANKS[a.group.kind] - RANKS[b.group.kind]);
}

/**
 * Keeps each row where it was. Only what the user has done shows: a session that they have opened, moved to another
 * group or deleted. Any other new session waits until the places are no longer kept.
 */
export function keepPlaces(before: Section[], now: Section[], selected: string | null): Section[] {
  const known = new Set([...before.flatMap(({ ids }) => ids), selected]);
  const current = new Map(now.map((section) => [section.key, section]));
  const earlierKeys = new Set(before.map(({ key }) => key));
  const added = now
    .filter(({ key }) => !earlierKeys.has(key))
    .map((section) => ({ ...section, ids: [], shown: 0 }));
  return [...before, ...added]
    .map((section: Section) => {
      const [earlier, members] = [new Set(section.ids), new Set(current.get(section.key)?.ids)];
      const arrived = [...members].filter((id) => known.has(id) && !earlier.has(id));
      const stillShown = section.ids.slice(0, section.shown).filter((id) => members.has(id));
      const ids = [...arrived, ...section.ids.filter((id) => members.has(id))];
      return { ...section, ids, shown: arrived.length + stillShown.length };
    })
    .filter(({ ids }) => ids.length > 0)
    .sort((a, b) => RANKS[a.group.kind] - RANKS[b.group.kind]);
}

export function rowsOf(sections: Section[], collapsed: Flags, olderShown: Flags): Row[] {
  const sessionRows = (ids: string[]) => ids.map((key): Row => ({ kind: "session", key }));
  return sections.flatMap((section): Row[] => {
    const { key, ids, shown } = section;
    const heading: Row = { kind: "group", key, section, isOpen: !collapsed[key] };
    if (collapsed[key]) return [heading];
    if (ids.length === shown) return [heading, ...sessionRows(ids)];
    const isOpen = Boolean(olderShown[key]);
    const fold: Row = { kind: "older", key: `older ${key}`, section, isOpen };
    return [
      heading,
      ...sessionRows(ids.slice(0, shown)),
      fold,
      ...sessionRows(isOpen ? ids.slice(shown) : []),
    ];
  });
}

function listedSessions() {
  const { sessions, live } = useApp.getState();
  const rows = rowsOf(sectionsOf(sessions, live), useCollapsed.getState(), useOlderShown.getState());
  return rows.filter(({ kind }) => kind === "session").map(({ key }) => key);
}

/** Shows the session above or below the selected one. */
export function stepSession(step: 1 | -1) {
  const listed = listedSessions();
  const at = listed.indexOf(useApp.getState().selected ?? "");
  const next = listed.at((at < 0 && step < 0 ? step : at + step) % listed.length);
  if (next) showSession(next);
}

/** Shows the session that has this place in the list, counted from 1. */
export function showNthSession(place: number) {
  const session = listedSessions()[place - 1];
  if (session) showSession(session);
}
