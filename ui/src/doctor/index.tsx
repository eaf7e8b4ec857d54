import { Stethoscope } from "lucide-react";
import { lazy, Suspense } from "react";
import type { Problem } from "../backend";
import { useText } from "../i18n";
import { Boundary, Button, toast } from "../kit";
import { showDoctor, useTarget } from "./target";

const Doctor = lazy(() => import("./Doctor"));

export function CheckGateway({ session, profile }: { session?: string; profile?: string }) {
  const t = useText();
  return (
    <Button small icon={Stethoscope} onClick={() => showDoctor({ session, profile })}>
      {t("doctor-title")}
    </Button>
  );
}

function giveUp(problem: Problem) {
  showDoctor(null);
  toast(problem);
}

/** Mounted once. */
export function DoctorDialog() {
  const { target } = useTarget();
  return (
    target && (
      <Boundary onError={giveUp}>
        <Suspense>
          <Doctor target={target} onClose={() => showDoctor(null)} />
        </Suspense>
      </Boundary>
    )
  );
}
