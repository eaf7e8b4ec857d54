import type { Hunk, ToolCall } from "../backend";
import { EditDiff } from "../changes/lazy";
import { useText } from "../i18n";
import { CopyButton, Visible } from "../kit";
import { asText, editOf, fieldsOf } from "./toolCall";
import "./tools.css";

const IN_DIFF = ["file_path", "old_string", "new_string", "content"];
const LEAVES_SANDBOX = "dangerouslyDisableSandbox";

/** Shows all of a call's input, with nothing cut or hidden. */
export function ToolInput({ call, hunks, copyable }: { call: ToolCall; hunks?: Hunk[]; copyable?: boolean }) {
  const t = useText();
  const fields = fieldsOf(call.input);
  const command = asText(fields.command);
  const description = asText(fields.description);
  const edit = editOf(call);
  const leavesSandbox = call.name === "Bash" && fields[LEAVES_SANDBOX] === true;
  const shown = [
    command && "command",
    description && "description",
    leavesSandbox && LEAVES_SANDBOX,
    ...(edit ? IN_DIFF : []),
  ];
  const rest = Object.entries(fields).filter(
    ([name, value]) => !shown.includes(name) && !(edit && value === false),
  );
  return (
    <div className="tool-input stack">
      {command && (
        <div className={copyable ? "tool-copyable" : undefined}>
          <pre className="code-block tool-command">
            <Visible text={command} />
          </pre>
          {copyable && <CopyButton text={command} />}
        </div>
      )}
      {edit && (
        <>
          <p className="mono muted tool-path">
            <Visible text={edit.path} />
          </p>
          <EditDiff {...edit} hunks={hunks} />
        </>
      )}
      {description && (
        <p className="muted small tool-description">
          <Visible text={description} />
        </p>
      )}
      {leavesSandbox && <p className="small">{t("sandbox-asks-to-leave")}</p>}
      {rest.length > 0 && (
        <dl className="tool-fields small">
          {rest.map(([name, value]) => (
            <div key={name}>
              <dt className="muted">
                <Visible text={name} />
              </dt>
              <dd>
                <Visible text={asText(value) ?? JSON.stringify(value, null, 2)} />
              </dd>
            </div>
          ))}
        </dl>
      )}
    </div>
  );
}
