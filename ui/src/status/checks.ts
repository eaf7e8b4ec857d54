// Derives what a session's server status means for its user.

import type { Live, ServerState } from "../backend";

export type Checks = "free" | "billed" | "held" | "will_hold" | "no_verdicts" | "not_yet" | "not_used";

export function checksOf(state: ServerState, live: Live | undefined): Checks {
  // At a daily limit the status still says that the session has continued.
  if (live?.asks.some(({ about }) => about.kind === "notice")) return "held";
  switch (state.value) {
    case "enabled":
      return "free";
    case "disabled":
      return state.reason.kind === "continued" || state.reason.kind === "setting" ? "billed" : "will_hold";
    case "no_verdicts":
      return "no_verdicts";
    case "not_checked":
      return "not_yet";
    case "not_in_auto_mode":
      return "not_used";
  }
}
