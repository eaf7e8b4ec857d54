import { useEffect, useEffectEvent } from "react";

/** Calls `work` at a fixed interval, for as long as `active` is true. */
export function useInterval(milliseconds: number, work: () => void, active = true) {
  const latestWork = useEffectEvent(work);
  useEffect(() => {
    if (!active) return;
    const timer = setInterval(() => latestWork(), milliseconds);
    return () => clearInterval(timer);
  }, [milliseconds, active]);
}
