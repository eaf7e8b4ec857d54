import { X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { useText } from "../i18n";
import { Button, IconButton } from "./Button";
import { ProblemView } from "./Callout";
import { showModal } from "./focus";
import { isHeld } from "./keys";
import { type OperationKey, useOperation } from "./operations";

/** A key that is held down would answer each dialog, or each step of one, in turn. */
function ignoreHeldKey(event: KeyboardEvent) {
  const answers =
    event.key === "Escape" || (event.key === "Enter" && !(event.target instanceof HTMLTextAreaElement));
  if (answers && isHeld(event.nativeEvent)) event.preventDefault();
}

interface ModalProps {
  title: string;
  onClose: () => void;
  footer?: ReactNode;
  wide?: boolean;
  className?: string;
  children: ReactNode;
}

/** The dialog is open for as long as it is mounted. The focus starts on `data-autofocus`, or else on the first field. */
export function Modal({ title, onClose, footer, wide, className = "", children }: ModalProps) {
  const t = useText();
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    if (ref.current) return showModal(ref.current);
  }, []);
  return (
    <dialog
      ref={ref}
      className={`modal ${wide ? "wide" : ""} ${className}`}
      aria-labelledby={titleId}
      tabIndex={-1}
      onKeyDown={ignoreHeldKey}
      onCancel={(event) => {
        event.preventDefault();
        event.stopPropagation();
        onClose();
      }}
    >
      <div className="modal-head row">
        <h2 id={titleId} className="grow">
          {title}
        </h2>
        <IconButton icon={X} label={t("close")} onClick={onClose} />
      </div>
      <div className="modal-body stack">{children}</div>
      {footer && <div className="modal-foot row wrap">{footer}</div>}
    </dialog>
  );
}

interface ConfirmProps {
  title: string;
  /** This is the label of the confirming button. */
  action: string;
  /** With a key of its own, the work is still shown as running when the dialog is closed and opened again. */
  operation?: OperationKey;
  danger?: boolean;
  disabled?: boolean;
  /** The dialog stays open after a success, because `onConfirm` closes it. */
  staysOpen?: boolean;
  /** `onClose` follows when this succeeds. A failure is shown in the dialog. */
  onConfirm: () => unknown;
  onClose: () => void;
  children: ReactNode;
}

export function Confirm({
  title,
  action,
  operation,
  danger,
  disabled,
  staysOpen,
  onConfirm,
  onClose,
  children,
}: ConfirmProps) {
  const t = useText();
  const id = useId();
  const { run, busy, problem } = useOperation(operation ?? ["confirm", id], title);
  const confirm = async () => {
    const succeeded = await run(async () => void (await onConfirm()));
    if (succeeded && !staysOpen) onClose();
  };
  const footer = (
    <>
      <Button data-autofocus={danger || undefined} onClick={onClose}>
        {t("cancel")}
      </Button>
      <Button
        data-autofocus
        variant={danger ? "danger" : "primary"}
        disabled={busy || disabled}
        onClick={() => void confirm()}
      >
        {action}
      </Button>
    </>
  );
  return (
    <Modal title={title} onClose={onClose} footer={footer}>
      {children}
      <ProblemView problem={problem} />
    </Modal>
  );
}
