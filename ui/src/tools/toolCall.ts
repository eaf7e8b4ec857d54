// Reads a tool call's input, which comes from the model and may have any shape.

import type { ToolCall, ToolCard } from "../backend";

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
