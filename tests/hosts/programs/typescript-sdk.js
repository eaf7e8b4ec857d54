import { query } from "@anthropic-ai/claude-agent-sdk";
import { onCancel, program, prompt, report, resume } from "./task.js";

const options = { pathToClaudeCodeExecutable: program, permissionMode: "auto", resume };
let finish;
async function* prompts() {
  yield { type: "user", message: { role: "user", content: prompt }, parent_tool_use_id: null };
  await new Promise((resolve) => (finish = resolve));
}
const turn = query({ prompt: prompts(), options });
onCancel(() => turn.interrupt());
for await (const { type, result, session_id, terminal_reason } of turn) {
  if (type !== "result") continue;
  report({ text: result, session: session_id, cancelled: terminal_reason.startsWith("aborted") });
  finish();
  break;
}
