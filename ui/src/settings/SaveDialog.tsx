// This dialog saves something that may hold new secrets. If the keyring fails, it offers to keep them for this run.

import { KeyRound } from "lucide-react";
import { type ReactNode, useId } from "react";
import type { Keep } from "../backend";
import { useFormat, useText } from "../i18n";
import { Button, Callout, Modal, ProblemView, useOperation } from "../kit";

interface Props {
  title: string;
  action?: string;
  wide?: boolean;
  disabled?: boolean;
  onSave: (keep: Keep) => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

export function SaveDialog({ title, action, wide, disabled, onSave, onClose, children }: Props) {
  const t = useText();
  const format = useFormat();
  const form = useId();
  const { run, busy, problem } = useOperation(["save", form], title);
  const save = async (keep: Keep) => {
    if (!busy && !disabled && (await run(() => onSave(keep)))) onClose();
  };
  const footer = (
    <>
      {problem?.code.startsWith("keyring_") ? (
        <Callout tone="danger" icon={KeyRound} role="alert">
          <p>
            {format.text(problem.message)} {t("settings-secret-this-run-about")}
          </p>
          <div>
            <Button small onClick={() => void save("this_run")}>
              {t("settings-secret-keep-this-run")}
            </Button>
          </div>
        </Callout>
      ) : (
        <ProblemView problem={problem} />
      )}
      <span className="muted grow" role="status">
        {busy && t("settings-secret-waiting")}
      </span>
      <Button onClick={onClose}>{busy ? t("close") : t("cancel")}</Button>
      <Button type="submit" form={form} variant="primary" disabled={disabled} aria-disabled={busy}>
        {action ?? t("save")}
      </Button>
    </>
  );
  return (
    <Modal title={title} wide={wide} className="settings-dialog" footer={footer} onClose={onClose}>
      <form
        id={form}
        className="stack"
        autoComplete="off"
        spellCheck={false}
        onSubmit={(event) => {
          event.preventDefault();
          void save("keyring");
        }}
      >
        {children}
      </form>
    </Modal>
  );
}
