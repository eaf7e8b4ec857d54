import { expect, test } from "vitest";
import type { ToolCard } from "../backend";
import { readableOutput } from "./output";

test.each([
  ["Edit", "failed", "<tool_use_error>String not found.</tool_use_error>", "String not found."],
  ["Bash", "done", "Command running in background with ID: b16. Output is being written to: /tmp/x", ""],
  [
    "Bash",
    "done",
    "<persisted-output>\nOutput too large. Saved to: /x\n\nPreview (first 2KB):\n1\n...\n</persisted-output>",
    "1\n...",
  ],
  ["Bash", "done", "a <usage> of\nagentId: 7", "a <usage> of\nagentId: 7"],
  ["Agent", "done", "Found it.\nagentId: a66 (use SendMessage)\n<usage>tool_uses: 1</usage>", "Found it."],
  ["Read", "done", "1\ta\n\n<system-reminder>\nMind this.\n</system-reminder>\n", "1\ta"],
  ["CronCreate", "done", "Scheduled recurring job 8719dfd5", ""],
  ["CronCreate", "failed", "Invalid cron expression", "Invalid cron expression"],
])("of %s that is %s", (name, is, output, wanted) => {
  expect(readableOutput({ call: { name }, state: { is }, output } as ToolCard)).toBe(wanted);
});
