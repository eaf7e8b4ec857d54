// Background tasks and schedules end when a session's Claude Code restarts.

import { type Translate, useText } from "../i18n";
import { useApp } from "./app";

/** Returns a text such as "2 background tasks and 1 schedule", or an empty one if there is no such work. */
export function describeWork(t: Translate, tasks: number, schedules: number): string {
  return tasks + schedules > 0 ? t("session-work", { tasks, schedules }) : "";
}

export function useBackgroundWork(session: string) {
  const t = useText();
  return useApp(({ live }) =>
    describeWork(t, live.get(session)?.tasks.length ?? 0, live.get(session)?.schedules ?? 0),
  );
}
