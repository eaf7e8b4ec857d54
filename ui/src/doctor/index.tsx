import { Stethoscope } from "lucide-react";
import { lazy, Suspense } from "react";
import { Button } from "../kit";
import { showDoctor, useTarget } from "./target";
import { useText } from "./text";

const Doctor = lazy(() => import("./Doctor"));

export function CheckGateway({ session, profile }: { session?: string; profile?: string }) {
  const t = useText();
  return (
    <Button small icon={Stethoscope} onClick={() => showDoctor({ session, profile })}>
      {t.title}
    </Button>
  );
}

/** Mounted once. */
export function DoctorDialog() {
  const { target } = useTarget();
  return <Suspense>{target && <Doctor target={target} onClose={() => showDoctor(null)} />}</Suspense>;
}
