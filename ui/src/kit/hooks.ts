import { useCallback, useEffect, useEffectEvent, useState } from "react";
import {
  asProblem,
  call,
  type CallName,
  type Event,
  type Input,
  onEvent,
  type Output,
  type Problem,
} from "../backend";

/**
 * Loads a call, and again when its input changes, a lost link is back or `reloadOn` accepts an event.
 * A null input loads nothing.
 * `data` always belongs to the current input; `latest` outlasts a change of input until the answer comes.
 */
export function useCall<Name extends CallName>(
  name: Name,
  input: Input<Name> | null,
  reloadOn?: (event: Event) => boolean,
) {
  const key = input && JSON.stringify([name, input]);
  const [result, setResult] = useState<{ key: string; data?: Output<Name>; problem?: Problem }>();
  const [round, setRound] = useState(0);
  const matters = useEffectEvent((event: Event) => reloadOn?.(event));

  useEffect(() => {
    if (!key) return;
    const request = JSON.parse(key) as [Name, Input<Name>];
    let [wanted, running, again] = [true, false, false];
    // One call at a time, however many events arrive meanwhile.
    const load = async () => {
      again = running;
      if (running) return;
      running = true;
      const outcome = await call(...request).then(
        (data) => ({ data }),
        (error: unknown) => ({ problem: asProblem(error) }),
      );
      running = false;
      if (!wanted) return;
      setResult({ key, ...outcome });
      if (again) void load();
    };
    void load();
    const stop = onEvent((event) => void ((event.kind === "reconnected" || matters(event)) && load()));
    return () => {
      wanted = false;
      stop();
    };
  }, [key, round]);

  const current = result?.key === key ? result : undefined;
  return {
    data: current?.data,
    latest: result?.data,
    problem: current?.problem,
    loading: key !== null && !current,
    reload: useCallback(() => setRound((round) => round + 1), []),
  };
}

/** For a button or form: `run(work)` tracks `busy`, keeps a failure in `problem`, and says if it worked. */
export function useAction() {
  const [state, setState] = useState<{ busy: boolean; problem?: Problem }>({ busy: false });
  const run = useCallback(async (work: () => unknown) => {
    setState({ busy: true });
    try {
      await work();
      setState({ busy: false });
      return true;
    } catch (error) {
      setState({ busy: false, problem: asProblem(error) });
      return false;
    }
  }, []);
  return { ...state, run };
}

/** Calls `work` again and again, for as long as `active` holds. */
export function useEvery(milliseconds: number, work: () => void, active = true) {
  const latest = useEffectEvent(work);
  useEffect(() => {
    if (!active) return;
    const timer = setInterval(() => latest(), milliseconds);
    return () => clearInterval(timer);
  }, [milliseconds, active]);
}
