// A path in the transcript opens the user's editor.

import { createContext, type ReactNode, use, useEffect, useState } from "react";
import { asProblem, call, openInEditor } from "../backend";
import { textNow, useText } from "../i18n";
import { attempt, toast } from "../kit";
import { showTerminal } from "../state";

/** This context names the session whose folder relative paths start in. */
export const PathsOf = createContext("");

/** `src/a.rs:12:3`, `src/a.rs#L12` and `src/a.rs:12-20` all mean line 12. */
export function placeOf(text: string) {
  const [, path = text, line = 1] = /^(.+?)(?::|#L)(\d{1,8})(?:[:-]L?\d+)?$/.exec(text) ?? [];
  return { path, line: Number(line) };
}

export async function openPath(session: string, named: string, line: number) {
  const path = await attempt(call("find_file", { session, path: named }));
  if (path === null) toast(asProblem(textNow()("transcript-no-file", { path: named })));
  if (path && (await attempt(openInEditor(path, line))) === false)
    showTerminal(session, { kind: "editor", path, line });
}

/** Shows its children as a link if the file exists, and as plain text otherwise. */
export function PathLink({ place, children }: { place: string; children: ReactNode }) {
  const t = useText();
  const session = use(PathsOf);
  const { path, line } = placeOf(place);
  const [found, setFound] = useState<string | null>(null);
  useEffect(() => {
    // Text that still streams is left to settle first.
    const timer = setTimeout(() => void call("find_file", { session, path }).then(setFound, () => null), 150);
    return () => clearTimeout(timer);
  }, [session, path]);
  if (!found) return children;
  return (
    <button
      type="button"
      className="path-link"
      title={t("transcript-open", { path: found })}
      onClick={() => void openPath(session, path, line)}
    >
      {children}
    </button>
  );
}
