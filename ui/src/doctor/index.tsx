import { Stethoscope } from "lucide-react";
import { lazy, Suspense } from "react";
import type { Problem } from "../backend";
import { useText } from "../i18n";
import { Button, ErrorBoundary, toast } from "../kit";
import { showDoctor, useDoctorTarget } from "./dialogState";

const Doctor = lazy(() => import("./Doctor"));

export function CheckGateway({ session, profile }: { session?: string; profile?: string }) {
  const t = useText();
  return (
    <Button small icon={Stethoscope} onClick={() => showDoctor({ session, profile })}>
      {t("doctor-title")}
    </Button>
  );
}

function closeWithError(problem: Problem) {
  showDoctor(null);
  toast(problem);
}

/** The app mounts this once. It shows the dialog whenever a target is set. */
export function DoctorDialog() {
  const { target } = useDoctorTarget();
  return (
    target && (
      <ErrorBoundary onError={closeWithError}>
        <Suspense>
          <Doctor target={target} onClose={() => showDoctor(null)} />
        </Suspense>
      </ErrorBoundary>
    )
  );
}
