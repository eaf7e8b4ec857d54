import { useState } from "react";
import { useFormat } from "../i18n";
import { useInterval } from "../kit";

/** Shows how long a call or a turn has run. It stays empty for the first two seconds, in which most calls end. */
export function Elapsed({ since }: { since: string }) {
  const format = useFormat();
  const [now, setNow] = useState(Date.now);
  useInterval(1000, () => setNow(Date.now()));
  const seconds = Math.floor((now - Date.parse(since)) / 1000);
  return seconds >= 2 && <span className="elapsed muted small">{format.duration(seconds * 1000)}</span>;
}
