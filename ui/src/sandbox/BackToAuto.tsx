import type { Session } from "../backend";
import { useText } from "../i18n";
import { Button } from "../kit";
import { tellAndFocusComposer } from "../state";

export function BackToAuto({ session }: { session: Session }) {
  const t = useText();
  if (session.mode !== "sandbox") return null;
  return (
    <Button
      small
      variant="quiet"
      onClick={() => tellAndFocusComposer(session.id, { kind: "set_mode", mode: "auto" })}
    >
      {t("sandbox-back-to-auto")}
    </Button>
  );
}
