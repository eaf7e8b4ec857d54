import { type KeyboardEvent, useState } from "react";
import { call } from "../backend";
import { Button, ProblemView, useAction, useCall } from "../kit";
import { Statement } from "./Statement";
import { useText } from "./text";

/** Enter and Space press these buttons and nothing around them, and never by being held down. */
function keepPress(event: KeyboardEvent) {
  if (event.key !== "Enter" && event.key !== " ") return;
  event.stopPropagation();
  if (event.repeat) event.preventDefault();
}

const reveal = (panel: HTMLElement | null) => panel?.scrollIntoView({ block: "nearest" });

/** The notice's offer. The button that chooses comes only with the statement. */
export function ChooseBuiltIn({ session, onChosen }: { session: string; onChosen: () => void }) {
  const t = useText();
  const [open, setOpen] = useState(false);
  const obstacle = useCall("built_in_obstacle", open ? { session } : null);
  const { run, busy, problem } = useAction();
  const choose = async () => {
    await call("choose_built_in", { session });
    onChosen();
  };
  return (
    <div className="classifier-offer" onKeyDown={keepPress}>
      <Button small aria-expanded={open} onClick={() => setOpen(!open)}>
        {t.offer}
      </Button>
      {obstacle.data === null && (
        <div ref={reveal} className="classifier-panel stack" role="group" aria-label={t.confirmTitle}>
          <Statement />
          <Button disabled={busy} onClick={() => void run(choose)}>
            {t.continueWith}
          </Button>
        </div>
      )}
      <ProblemView problem={obstacle.data ?? obstacle.problem ?? problem} />
    </div>
  );
}
