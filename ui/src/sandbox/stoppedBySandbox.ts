import type { ToolCard } from "../backend";

/** What programs print when they meet the sandbox's walls. */
const SIGNS =
  /read-only file system|\bEROFS\b|<sandbox_violations>|blocked by network allowlist|operation not permitted|network is unreachable|\bE(NETUNREACH|AI_AGAIN)\b/i;

/** A pipe can hide a command's failure, so one that ended well counts too if Claude Code reports a violation. */
export function stoppedBySandbox({
  decidedBy,
  state,
  output,
}: Pick<ToolCard, "decidedBy" | "state" | "output">) {
  if (decidedBy !== "sandbox") return false;
  return state.is === "failed" ? SIGNS.test(output) : output.includes("<sandbox_violations>");
}
