// Picks what a person needs of a tool's output. The rest is text that Claude Code adds for the model.

import type { ToolCard } from "../backend";
import { isSubagent } from "./toolCall";

/** When these succeed, their output only confirms the call and gives the model an id. */
const CONFIRMATION_ONLY_TOOLS =
  /^(Cron|Task(Create|Update|Stop)|TodoWrite|ToolSearch|ScheduleWakeup|SendMessage|Subagent|Monitor|Edit$|Write$|EnterPlanMode|ExitPlanMode)/;
const FOR_THE_MODEL =
  /^\s*(This agent's report was delivered|Async agent launched|Workflow launched|Launching skill|Command running in background with ID|\(Bash completed with no output\))/;

export function readableOutput({ call, state, output, images }: ToolCard): string {
  if (state.is === "done" && (CONFIRMATION_ONLY_TOOLS.test(call.name) || FOR_THE_MODEL.test(output)))
    return "";
  const text = (images ? output.replace(/^\[image\]$\n?/gm, "") : output)
    .replace(/^<tool_use_error>(.*)<\/tool_use_error>$/s, "$1")
    .replace(/^<persisted-output>\n.*?\n\nPreview \(.*?\):\n(.*)<\/persisted-output>$/s, "$1")
    .replaceAll("\r\n", "\n");
  const reminder = text.trimEnd().endsWith("</system-reminder>") ? text.lastIndexOf("<system-reminder>") : -1;
  const ids = isSubagent(call) ? text.lastIndexOf("\nagentId: ") : -1;
  return text.slice(0, Math.min(...[reminder, ids, text.length].filter((at) => at >= 0))).trimEnd();
}
