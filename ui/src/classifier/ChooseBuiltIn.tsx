import { type ReactNode, useState } from "react";
import { call } from "../backend";
import { useText } from "../i18n";
import { Button, ProblemView, useBackendQuery, useOperation } from "../kit";
import { BuiltInDisclosure } from "./BuiltInDisclosure";

function reveal(panel: HTMLElement | null) {
  panel?.scrollIntoView({ block: "nearest" });
}

interface Props {
  session: string;
  onChosen: () => void;
  /** These are shown below the disclosure. */
  children: ReactNode;
}

/** Offers the built-in classifier in the notice. The button that chooses it appears only with the disclosure. */
export function ChooseBuiltIn({ session, onChosen, children }: Props) {
  const t = useText();
  const [open, setOpen] = useState(false);
  const obstacle = useBackendQuery("built_in_obstacle", open ? { session } : null);
  const { run, busy, problem } = useOperation(["choose_built_in", session]);
  const choose = async () => {
    await call("choose_built_in", { session });
    onChosen();
  };
  return (
    <div className="classifier-offer">
      <Button small aria-expanded={open} onClick={() => setOpen(!open)}>
        {t("classifier-offer")}
      </Button>
      {obstacle.data === null && (
        <div
          ref={reveal}
          className="classifier-panel stack"
          role="group"
          aria-label={t("classifier-confirm-title")}
        >
          <BuiltInDisclosure />
          {children}
          <Button disabled={busy} onClick={() => void run(choose)}>
            {t("classifier-continue-with")}
          </Button>
        </div>
      )}
      <ProblemView problem={obstacle.data ?? obstacle.problem ?? problem} />
    </div>
  );
}
