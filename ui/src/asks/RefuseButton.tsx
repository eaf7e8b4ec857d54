import type { Decision } from "../composer/useDecision";
import { useText } from "../i18n";
import { Button } from "../kit";
import { useInputGuard } from "./useInputGuard";

/** This button appears where the composer's were, so it ignores a click that was meant for one of those. */
export function RefuseButton({ decision: { kind, refuse } }: { decision: Decision }) {
  const t = useText();
  const { onMouseDownCapture, onClickCapture, "data-armed": isArmed } = useInputGuard().props;
  return (
    <span
      className="row"
      data-armed={isArmed ? undefined : false}
      {...{ onMouseDownCapture, onClickCapture }}
    >
      <Button onClick={refuse}>{kind === "plan" ? t("ask-keep-planning") : t("ask-deny")}</Button>
    </span>
  );
}
