import { useDeferredValue, useEffect, useMemo, useState } from "react";
import { useApp } from "../state";
import { keepPlaces, type Section, sectionsOf } from "./rows";

/** Returns the list's sections, and the handlers that keep their rows in place while the pointer is over them. */
export function useSections() {
  // These values are deferred, so that sorting thousands of sessions never delays a key.
  const sessions = useDeferredValue(useApp((app) => app.sessions));
  const live = useDeferredValue(useApp((app) => app.live));
  const selected = useApp((app) => app.selected);
  const sorted = useMemo(() => sectionsOf(sessions, live), [sessions, live]);

  const [held, setHeld] = useState<{ sections: Section[]; sorted: Section[]; selected: string | null }>();
  if (held && (held.sorted !== sorted || held.selected !== selected))
    setHeld({ sections: keepPlaces(held.sections, sorted, selected), sorted, selected });

  // The pointer often rests on the list while the user types or works in another window.
  const isHeld = held !== undefined;
  useEffect(() => {
    if (!isHeld) return;
    const listening = new AbortController();
    const release = () => setHeld(undefined);
    // Ctrl and a click opens a session beside the selected one.
    addEventListener("keydown", ({ key }) => ["Control", "Meta"].includes(key) || release(), listening);
    addEventListener("blur", release, listening);
    return () => listening.abort();
  }, [isHeld]);

  return {
    sections: held?.sections ?? sorted,
    onPointerMove: () => held || setHeld({ sections: sorted, sorted, selected }),
    onPointerLeave: () => setHeld(undefined),
  };
}
