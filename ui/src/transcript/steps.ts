// Decides which steps of a turn stay in sight while the others are folded.

import type { Entry, ToolCard } from "../backend";
import { stoppedBySandbox } from "../sandbox/stoppedBySandbox";
import { asText, fieldsOf, isInBackground, isOwnCommand, isReport, kindOf } from "../tools/toolCall";

/** A longer remark between two steps is part of the answer, and the user may be in the middle of reading it. */
const LONGEST_REMARK = 600;

export const isStep = ({ body }: Entry) =>
  body.kind === "tool"
    ? !isOwnCommand(body) && !isReport(body)
    : body.kind === "assistant" || body.kind === "thinking";

/** The to-do list shows what these calls did, and loading a tool is no work. */
export function isBookkeeping({ body }: Entry) {
  if (body.kind !== "tool" || !["checking", "running", "done"].includes(body.state.is)) return false;
  return ["todos", "load_tools"].includes(kindOf(body.call));
}

/** Returns what a call was meant to achieve, such that another attempt at the same thing has the same aim. */
function aimOf({ call }: ToolCard): string {
  const { command, file_path } = fieldsOf(call.input);
  // What only trims the output makes no other command.
  const trimmed = asText(command)?.replace(/(\s*2>&1|\s*\|\s*(head|tail)\b[^|;&]*)+$/, "");
  return `${kindOf(call) === "write" ? "edit" : kindOf(call)} ${trimmed ?? asText(file_path) ?? call.name + JSON.stringify(call.input)}`;
}

/** A read or a search that finds nothing is no failure of the work. */
const isLook = ({ call, decidedBy }: ToolCard) =>
  ["read", "search"].includes(kindOf(call)) || (kindOf(call) === "command" && decidedBy === "no_check");

function needsAttention(card: ToolCard, isTriedAgain: boolean) {
  if (["question", "plan"].includes(kindOf(card.call))) return true;
  switch (card.state.is) {
    case "checking":
    case "waiting":
    case "running":
      return true;
    case "done":
      if (stoppedBySandbox(card)) return !isTriedAgain;
      return isInBackground(card) && card.taskEnd?.status !== "completed" && !isTriedAgain;
    case "failed":
      return !isLook(card) && !isTriedAgain;
    case "sent_back":
      return false;
    default:
      return !isTriedAgain;
  }
}

/**
 * Returns what runs, what failed for good or was refused, the user's answers, the newest images and the newest words.
 * Of several attempts at one thing only the last counts.
 */
export function stepsThatMatter(entries: Entry[], isRunning: boolean): Entry[] {
  const laterAims = new Set<string>();
  const newestImages = entries.findLast(({ body }) => body.kind === "tool" && body.images);
  const newestWords = entries.findLast(({ body }) => body.kind === "assistant");
  const current = isRunning ? entries.at(-1) : undefined;
  return entries.toReversed().filter((entry) => {
    const { body } = entry;
    const isNewest = [newestImages, newestWords, current].includes(entry);
    if (body.kind !== "tool")
      return isNewest || (body.kind === "assistant" && body.text.length > LONGEST_REMARK);
    const aim = aimOf(body);
    const isTriedAgain = laterAims.has(aim);
    laterAims.add(aim);
    return isNewest || needsAttention(body, isTriedAgain);
  });
}
