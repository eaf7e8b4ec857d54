import type { RepositoryCommand } from "../backend";
import { useText } from "../i18n";
import { Visible } from "../kit";

/** Shows a repository's command whole, and says if it still needs the user's yes. */
export function CommandText({ command }: { command: RepositoryCommand }) {
  const t = useText();
  return (
    <>
      <pre className="code-block tool-command">
        <Visible text={command.text} />
      </pre>
      {!command.accepted && (
        <p className="run-unaccepted small">{t("run-unaccepted", { file: command.file })}</p>
      )}
    </>
  );
}
