import { useEffect, useState } from "react";
import type { Problem } from "../backend";
import { showAsk, useApp } from "../state";

/**
 * A dialog that needs Claude Code may first cause the question whether to trust the folder. This says whether
 * the dialog has to hide for that question. If the user declines, the dialog is closed.
 */
export function useHiddenForTrust(
  session: string,
  load: { loading: boolean; problem?: Problem },
  onClose: () => void,
) {
  const asksTrust = useApp((app) => app.live.get(session)?.asks[0]?.about.kind === "trust");
  const [stage, setStage] = useState<"shown" | "aside">("shown");
  if (asksTrust && stage === "shown") setStage("aside");
  if (!asksTrust && stage === "aside" && !load.loading && !load.problem) setStage("shown");
  useEffect(() => {
    if (asksTrust) showAsk(session);
  }, [asksTrust, session]);
  const declined = stage === "aside" && load.problem?.code === "session_not_running";
  useEffect(() => {
    if (declined) onClose();
  }, [declined, onClose]);
  return declined || (stage === "aside" && load.loading);
}
