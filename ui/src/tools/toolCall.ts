// Reads a tool call's input, which comes from the model and may have any shape.

import type { ToolCall, ToolCard } from "../backend";
import type { Translate } from "../i18n";

export function fieldsOf(input: unknown): Record<string, unknown> {
  return typeof input === "object" && input !== null ? (input as Record<string, unknown>) : { input };
}

export const asText = (value: unknown) => (typeof value === "string" ? value : undefined);

/** Makes a path relative to the session's folder, if it lies inside. */
export function within(folder: string, path: string) {
  return path.startsWith(folder) && /[/\\]/.test(path.charAt(folder.length))
    ? path.slice(folder.length + 1)
    : path;
}

export const isSubagent = ({ name }: ToolCall) => ["Agent", "Task", "Skill", "Workflow"].includes(name);

const KINDS = {
  command: ["Bash", "PowerShell", "Shell"],
  read: ["Read"],
  edit: ["Edit", "NotebookEdit"],
  write: ["Write"],
  search: ["Grep", "Glob", "LSP"],
  fetch: ["WebFetch"],
  web_search: ["WebSearch"],
  subagent: ["Agent", "Task"],
  report: ["SubagentHandback", "SubagentReview"],
  skill: ["Skill"],
  workflow: ["Workflow"],
  question: ["AskUserQuestion"],
  plan: ["ExitPlanMode"],
  begin_plan: ["EnterPlanMode"],
  todos: ["TodoWrite", "TaskCreate", "TaskUpdate", "TaskList", "TaskGet"],
  load_tools: ["ToolSearch"],
  schedule: ["CronCreate", "ScheduleWakeup"],
  end_schedule: ["CronDelete"],
  list_schedules: ["CronList"],
  stop_task: ["TaskStop"],
  task_output: ["TaskOutput"],
};

export type ToolKind = keyof typeof KINDS | "other";

const KIND_BY_NAME = new Map(
  Object.entries(KINDS).flatMap(([kind, names]) => names.map((name) => [name, kind as ToolKind] as const)),
);

/** Says what a call does, whatever Claude Code names its tool. */
export const kindOf = ({ name }: ToolCall): ToolKind => KIND_BY_NAME.get(name) ?? "other";

/** Names a call for a person. An MCP tool is "server: tool", and an unknown `SomeTool` is "Some tool". */
export function nameOf(t: Translate, call: ToolCall) {
  const kind = kindOf(call);
  if (kind !== "other") return t("transcript-tool", { kind });
  if (call.name.startsWith("mcp__")) return call.name.replace(/^mcp__(.+?)__/, "$1: ");
  return call.name.replace(
    /([a-z])([A-Z])/g,
    (_, end: string, start: string) => `${end} ${start.toLowerCase()}`,
  );
}

export const isOwnCommand = ({ call, decidedBy, answer }: ToolCard) =>
  call.name === "Shell" && decidedBy === "user" && !answer;

export const reportOf = ({ call }: ToolCard) => asText(fieldsOf(call.input).message) ?? "";

/** Says whether the card is a report that a subagent has delivered. */
export const isReport = (card: ToolCard) =>
  card.call.name === "SubagentHandback" && card.state.is === "done" && reportOf(card) !== "";

export const isInBackground = ({ call, task }: ToolCard) =>
  task !== undefined || fieldsOf(call.input).run_in_background === true;

export const isBilled = ({ decidedBy }: ToolCard) => decidedBy === "fallback" || decidedBy === "built_in";

/** Removes the ids by which Claude Code's own tools name tasks, schedules and subagents. */
export function withoutIds(call: ToolCall): ToolCall {
  if (!/^(Task|Cron|SendMessage|Agent)/.test(call.name)) return call;
  const fields = Object.entries(fieldsOf(call.input)).filter(
    ([name]) => !/^(id|to|resume|task_?id)$/i.test(name),
  );
  return { ...call, input: Object.fromEntries(fields) as ToolCall["input"] };
}

const SUMMARY_FIELDS = [
  "command",
  "file_path",
  "notebook_path",
  "pattern",
  "url",
  "query",
  "skill",
  "subject",
  "description",
  "path",
  "message",
  "prompt",
];

/** Returns the one line that says most about a call. */
export function summaryOf(call: ToolCall, folder: string): string {
  const fields = fieldsOf(call.input);
  if (Array.isArray(fields.questions)) return asText(fieldsOf(fields.questions[0]).question) ?? "";
  if (kindOf(call) === "plan") return /[^#\s].*/.exec(asText(fields.plan) ?? "")?.[0] ?? "";
  const name = SUMMARY_FIELDS.find((name) => asText(fields[name]));
  const value = asText(fields[name ?? ""]) ?? "";
  return name?.endsWith("path") ? within(folder, value) : value.slice(0, 300).replaceAll("\n", " ⏎ ");
}

/** Returns the change that a call makes to a file, or null if it is no edit. */
export function editOf(call: ToolCall) {
  const fields = fieldsOf(call.input);
  const path = asText(fields.file_path);
  const before = call.name === "Write" ? "" : call.name === "Edit" ? asText(fields.old_string) : undefined;
  const after = asText(call.name === "Write" ? fields.content : fields.new_string);
  return path === undefined || before === undefined || after === undefined ? null : { path, before, after };
}
