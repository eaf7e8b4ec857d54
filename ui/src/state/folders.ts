// Gives each folder a short name to show.

import type { Session } from "../backend";

/** Returns the folder that a session is listed under. A worktree counts as its repository. */
export const projectOf = (session: Session) => session.worktree?.repository ?? session.folder;

const partsOf = (path: string) => path.split(/[/\\]/).filter(Boolean);
const ending = (path: string, length: number) => partsOf(path).slice(-length).join("/");

export const baseName = (path: string) => ending(path, 1) || path;

/** Maps each path to its shortest ending that no other has, such as `work/shop` and `play/shop`. */
export function distinctNames(paths: Iterable<string>): Map<string, string> {
  const names = new Map<string, string>();
  let open = [...new Set(paths)];
  for (let length = 1; open.length > 0; length++) {
    const counts = new Map<string, number>();
    for (const name of open.map((path) => ending(path, length)))
      counts.set(name, (counts.get(name) ?? 0) + 1);
    for (const path of open) {
      if (length > partsOf(path).length) names.set(path, path);
      else if (counts.get(ending(path, length)) === 1) names.set(path, ending(path, length));
    }
    open = open.filter((path) => !names.has(path));
  }
  return names;
}

const known = new WeakMap<ReadonlyMap<string, Session>, Map<string, string>>();

/** Returns a project's name, long enough to tell it from the projects of all other sessions. */
export function folderName(sessions: ReadonlyMap<string, Session>, path: string) {
  const listed = () => [...sessions.values()].filter(({ rehearsal }) => !rehearsal).map(projectOf);
  const names = known.get(sessions) ?? distinctNames(listed());
  known.set(sessions, names);
  return names.get(path) ?? baseName(path);
}
