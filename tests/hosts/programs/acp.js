// An editor, as the Agent Client Protocol adapter sees one.

import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { onCancel, program, prompt, report, resume } from "./task.js";

const adapter = spawn(process.execPath, [`${import.meta.dirname}/node_modules/.bin/claude-agent-acp`], {
  env: { ...process.env, CLAUDE_CODE_EXECUTABLE: program },
  stdio: ["pipe", "pipe", "inherit"],
});
const write = (message) => adapter.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
const calls = [];
const call = (method, params) =>
  new Promise((resolve, reject) => write({ id: calls.push({ resolve, reject }) - 1, method, params }));

let text = "";
createInterface({ input: adapter.stdout }).on("line", (line) => {
  const { id, method, params, result, error } = JSON.parse(line);
  if (params?.update?.sessionUpdate === "agent_message_chunk") text += params.update.content.text;
  else if (method && id !== undefined) throw new Error(`The adapter asks: ${line}`);
  else if (error) calls[id].reject(new Error(JSON.stringify(error)));
  else if (!method) calls[id].resolve(result);
});

await call("initialize", { protocolVersion: 1, clientCapabilities: {} });
const place = { cwd: process.cwd(), mcpServers: [] };
const opened = await (resume
  ? call("session/load", { ...place, sessionId: resume })
  : call("session/new", place));
const sessionId = resume ?? opened.sessionId;
await call("session/set_mode", { sessionId, modeId: "auto" });
onCancel(() => write({ method: "session/cancel", params: { sessionId } }));
text = "";
const { stopReason } = await call("session/prompt", { sessionId, prompt: [{ type: "text", text: prompt }] });
report({ text, session: sessionId, cancelled: stopReason === "cancelled" });
adapter.stdin.end();
