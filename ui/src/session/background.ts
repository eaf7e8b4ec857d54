// The work that ends when a session's Claude Code restarts.

import { useApp } from "../state";
import { useText } from "./text";

/** Such as "2 background tasks and 1 schedule". Empty if there is none. */
export function describeWork(t: ReturnType<typeof useText>, tasks: number, schedules: number) {
  return [tasks > 0 && t.tasks(tasks), schedules > 0 && t.schedules(schedules)].filter(Boolean).join(t.and);
}

export function useBackgroundWork(session: string) {
  const t = useText();
  return useApp(({ live }) =>
    describeWork(t, live.get(session)?.tasks.length ?? 0, live.get(session)?.schedules ?? 0),
  );
}
