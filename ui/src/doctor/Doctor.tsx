import "./doctor.css";

import { Copy } from "lucide-react";
import { useEffect, useEffectEvent, useRef } from "react";
import type { CheckPlan, DoctorTarget, Probe } from "../backend";
import { useFormat, useText } from "../i18n";
import { Button, copy, Modal, moveFocus, ProblemView, useBackendQuery } from "../kit";
import { Findings } from "./Findings";
import { RestoreServerChecks } from "./RestoreServerChecks";
import { RouteDiagram } from "./RouteDiagram";
import { useGatewayCheck } from "./useGatewayCheck";

export default function Doctor({ target, onClose }: { target: DoctorTarget; onClose: () => void }) {
  const t = useText();
  const format = useFormat();
  const { data: plan, ...planning } = useBackendQuery("plan_check", { target });
  const { start, busy, problem, probes, checkup } = useGatewayCheck(target);
  const footer = useRef<HTMLDivElement>(null);
  const phase = checkup ? "report" : busy ? "checking" : plan && "ready";

  // A check that sends no request costs nothing, so it starts without asking.
  const isFree = plan?.requests === 0;
  const startAtOnce = useEffectEvent(start);
  useEffect(() => {
    if (isFree) startAtOnce();
  }, [isFree]);
  // Each phase has other buttons, and the last is its main one.
  useEffect(() => {
    moveFocus(footer.current?.querySelector<HTMLElement>("button:last-child"));
  }, [phase]);

  const buttons = (
    <div ref={footer} className="doctor-buttons row wrap">
      {checkup && plan && !isFree && (
        <Button onClick={start}>{t("doctor-again", { requests: plan.requests })}</Button>
      )}
      <Button onClick={onClose}>{phase === "ready" ? t("cancel") : t("close")}</Button>
      {phase === "ready" && (
        <Button variant="primary" onClick={start}>
          {t("doctor-start")}
        </Button>
      )}
      {checkup && (
        <Button
          variant="primary"
          icon={Copy}
          onClick={() => void copy(format.text(checkup.markdown), t("doctor-copied"))}
        >
          {t("doctor-copy")}
        </Button>
      )}
    </div>
  );
  return (
    <Modal wide className="doctor" title={t("doctor-title")} onClose={onClose} footer={buttons}>
      {plan && <RouteDiagram plan={plan} report={checkup?.report} />}
      <ProblemView problem={planning.problem} onRetry={planning.reload} />
      <ProblemView problem={problem} />
      {plan && phase === "ready" && (
        <>
          <p>{t("doctor-cost", { requests: plan.requests, gateway: plan.gateway })}</p>
          <p className="muted">{plan.rehearsal ? t("doctor-rehearsal") : t("doctor-nothing-runs")}</p>
        </>
      )}
      {plan && phase === "checking" && <Progress plan={plan} probes={probes} />}
      {checkup && (
        <Findings report={checkup.report}>
          <RestoreServerChecks target={target} found={checkup.leftovers} />
        </Findings>
      )}
    </Modal>
  );
}

function Progress({ plan, probes }: { plan: CheckPlan; probes: Probe[] }) {
  const t = useText();
  const step = t("doctor-step", { step: probes.at(-1) ?? "sample" });
  return (
    <div className="stack">
      <progress aria-label={t("doctor-title")} value={probes.length + 1} max={plan.requests + 2} />
      <p role="status" className="row wrap">
        <span className="grow">{step}</span>
        {probes.length > 0 && (
          <span className="muted">{t("doctor-sent", { count: probes.length, of: plan.requests })}</span>
        )}
      </p>
    </div>
  );
}
