import { useCallback, useState } from "react";
import { call, type Checkup, type DoctorTarget, onEvent, type Probe } from "../backend";
import { useAction } from "../kit";
import { noteFinding } from "../state";

let runs = 0;

/** Runs the doctor when `start` is called, and follows its requests. */
export function useCheck(target: DoctorTarget) {
  const { run, busy, problem } = useAction();
  const [probes, setProbes] = useState<Probe[]>([]);
  const [checkup, setCheckup] = useState<Checkup>();
  const start = useCallback(() => {
    const id = String(++runs);
    const stop = onEvent((event) => {
      if (event.kind === "doctor" && event.progress.run === id) {
        setProbes((probes) => [...probes, event.progress.probe]);
      }
    });
    setProbes([]);
    setCheckup(undefined);
    void run(async () => {
      const checkup = await call("check_gateway", { target, run: id }).finally(stop);
      if (target.session) noteFinding(target.session, checkup.report.finding === "eligible");
      setCheckup(checkup);
    });
  }, [run, target]);
  return { start, busy, problem, probes, checkup };
}
