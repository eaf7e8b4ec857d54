import { useEffect, useState } from "react";
import type { Problem } from "../backend";
import { showAsk, useApp } from "../state";

/**
 * For a dialog that needs Claude Code, which may first ask for trust in the folder. Says whether the dialog
 * has to step aside for that. A no closes it.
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
