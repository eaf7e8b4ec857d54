import { generateText } from "ai";
import { claudeCode } from "ai-sdk-provider-claude-code";
import { onCancel, program, prompt, report, resume } from "./task.js";

// The provider passes on only the variables that it knows.
const env = { HOLDPOINT_HOME: process.env.HOLDPOINT_HOME };
const model = claudeCode("opus", {
  pathToClaudeCodeExecutable: program,
  permissionMode: "auto",
  resume,
  logger: false,
  env,
});
const controller = new AbortController();
onCancel(() => controller.abort());
try {
  const { text, finalStep } = await generateText({ model, prompt, abortSignal: controller.signal });
  report({ text, session: finalStep.providerMetadata["claude-code"].sessionId, cancelled: false });
} catch (error) {
  if (!controller.signal.aborted) throw error;
  report({ cancelled: true });
}
