import { useEffect, useState } from "react";
import { call } from "../backend";
import { Visible } from "../kit";

const PAUSE_MS = 700;

/** Shows the last lines of output of a task or call that still runs. `id` is the id of either. */
export function RunningOutput({
  session,
  id,
  lines,
  empty,
}: {
  session: string;
  id: string;
  lines: number;
  empty?: string;
}) {
  const [output, setOutput] = useState("");
  useEffect(() => {
    let [timer, wanted] = [0, true];
    const look = async () => {
      // A subagent has no such output, and a task may end meanwhile.
      const now = await call("running_output", { session, id }).catch(() => "");
      if (now) setOutput(now);
      if (wanted) timer = window.setTimeout(() => void look(), PAUSE_MS);
    };
    timer = window.setTimeout(() => void look(), 200);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [session, id]);
  // A progress bar writes over its own line.
  const shown = output
    .trimEnd()
    .split(/\r?\n/)
    .slice(-lines)
    .map((line) => line.slice(line.lastIndexOf("\r") + 1).slice(0, 400));
  if (!output.trim()) return empty && <p className="muted small">{empty}</p>;
  return (
    <div className="running-output code-block mono">
      <Visible text={shown.join("\n")} />
    </div>
  );
}
