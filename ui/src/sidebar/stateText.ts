// Says in a few words what a session is doing, for its row.

import type { Live, Session, ToolCall } from "../backend";
import type { Translate } from "../i18n";
import { baseName, describeWork, sessionStatusOf } from "../state";
import { asText, fieldsOf, isSubagent, summaryOf } from "../tools/toolCall";

const VERBS = new Map<string, "run" | "edit" | "read" | "search">([
  ["Bash", "run"],
  ["PowerShell", "run"],
  ["Edit", "edit"],
  ["Write", "edit"],
  ["NotebookEdit", "edit"],
  ["Read", "read"],
  ["WebFetch", "read"],
  ["Grep", "search"],
  ["Glob", "search"],
  ["WebSearch", "search"],
]);

/** Returns a call's command, pattern or address, or the name of its file. */
function subjectOf(call: ToolCall, folder: string) {
  const path = asText(fieldsOf(call.input).file_path);
  return path ? baseName(path) : summaryOf(call, folder);
}

function describeActivity(t: Translate, { folder, todos }: Session, { activity, runningCall }: Live) {
  if (activity.kind === "starting" || activity.kind === "compacting" || activity.kind === "retrying")
    return t("sidebar-activity", { activity: activity.kind });
  const verb = VERBS.get(runningCall?.name ?? "");
  const subject = runningCall ? subjectOf(runningCall, folder) : "";
  if (verb && subject) return t("sidebar-step", { verb, subject });
  if (runningCall && isSubagent(runningCall) && subject) return subject;
  return todos.find(({ status }) => status === "in_progress")?.content;
}

/** Returns the words that lead a row's line of state. They are empty for a session that has nothing to report. */
export function stateText(t: Translate, session: Session, live: Live | undefined): string {
  const standing = sessionStatusOf(session, live);
  if (standing === "idle") return describeWork(t, live?.tasks.length ?? 0, live?.schedules ?? 0);
  const name = t("sidebar-standing", { standing });
  const about = live?.asks[0]?.about;
  const subject = about?.kind === "approval" && subjectOf(about.call, session.folder);
  if (subject) return `${name} · ${subject}`;
  return (standing === "working" && live && describeActivity(t, session, live)) || name;
}
