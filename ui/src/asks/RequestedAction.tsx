import type { ToolCall } from "../backend";
import { useText } from "../i18n";
import { Visible } from "../kit";
import { asText, fieldsOf, kindOf, nameOf } from "../tools/toolCall";
import { ToolInput } from "../tools/ToolInput";
import "./asks.css";

/** Shows the action that is asked about. Its length is stated, so that its end cannot hide out of sight. */
export function RequestedAction({ label, call }: { label?: string; call: ToolCall }) {
  const t = useText();
  const command = asText(fieldsOf(call.input).command) ?? "";
  const name = nameOf(t, call);
  const lines = command.split("\n").length;
  const isLong = lines > 1 || command.length > 300;
  const needsHeading = label !== undefined || isLong || kindOf(call) !== "command";
  return (
    <div className="ask-action">
      <p className={needsHeading ? "eyebrow" : "screen-reader"}>
        {label && `${label}: `}
        <Visible text={name} />
        {isLong && ` · ${t("ask-length", { lines, characters: command.length })}`}
      </p>
      {/* It takes the focus so that a long action can be scrolled by keyboard. */}
      <div className="ask-input" role="group" aria-label={label ?? name} tabIndex={0}>
        <ToolInput call={call} />
      </div>
    </div>
  );
}
