import { useState } from "react";
import { asProblem, call, type DoctorResult, type DoctorTarget, onEvent, type Probe } from "../backend";
import { useFormat, useText } from "../i18n";
import { isOperationInView, toast, toastUntilDismissed, useOperation } from "../kit";
import { recordDoctorFinding } from "../state";

const operationOf = (target: DoctorTarget) => ["check_gateway", target];

/** Runs the doctor when `start` is called, and follows its requests. A check goes on when its dialog is closed. */
export function useGatewayCheck(target: DoctorTarget) {
  const t = useText();
  const format = useFormat();
  const { run, busy, problem, result } = useOperation<DoctorResult>(operationOf(target), t("doctor-title"));
  const [probes, setProbes] = useState<Probe[]>([]);
  const start = () =>
    void run(async () => {
      const id = crypto.randomUUID();
      setProbes([]);
      const stop = onEvent((event) => {
        if (event.kind === "doctor" && event.progress.run === id) {
          setProbes((probes) => [...probes, event.progress.probe]);
        }
      });
      const checkup = await call("check_gateway", { target, run: id }).finally(stop);
      const { finding, summary } = checkup.report;
      if (target.session) recordDoctorFinding(target.session, finding === "eligible");
      if (!isOperationInView(operationOf(target))) {
        if (finding === "eligible") toast(format.text(summary));
        else toastUntilDismissed(asProblem(format.text(summary)), t("doctor-title"));
      }
      return checkup;
    });
  return { start, busy, problem, probes, checkup: result };
}
