import { ChevronDown } from "lucide-react";
import { useState } from "react";
import type { Model, Session } from "../backend";
import { useText } from "../i18n";
import { Button, focusComposer, lazyFeature } from "../kit";
import { retainState, tell, useRetainedState } from "../state";
import { modelName } from "./modelName";

// The positioning code is large, and is not needed until the picker opens.
const ModelPopup = lazyFeature(async () => (await import("./ModelPopup")).ModelPopup);

export const showModelPicker = (session: string) => retainState(`model-picker ${session}`, true);
export const useModelPicker = (session: string) => useRetainedState<true>(`model-picker ${session}`);

/** Names the model of the next turn, and opens the choice of model, effort and gateway. */
export function ModelPicker({ session, models }: { session: Session; models: Model[] }) {
  const t = useText();
  const { id, chosenModel } = session;
  const [anchor, setAnchor] = useState<HTMLElement | null>(null);
  const [isOpen, setIsOpen] = useModelPicker(id);
  // With no model chosen, only Claude Code's last report knows the settings' choice. A later choice outdates that.
  const [outdated, setOutdated] = useRetainedState<string | null>(`outdated-model ${id}`);
  const reported = chosenModel === null && session.model !== outdated ? session.model : null;
  const listed = models.find(({ value }) => value === (chosenModel ?? "default"));
  const known = reported || listed?.resolvedModel || chosenModel;
  const name = known ? modelName(known) : t("composer-default-model");
  const choose = (model: string | null) => {
    setOutdated(chosenModel === null ? undefined : session.model);
    void tell(id, { kind: "set_model", model });
  };
  const close = () => {
    setIsOpen(undefined);
    focusComposer();
  };
  return (
    <>
      <Button
        ref={setAnchor}
        variant="quiet"
        className="composer-model small"
        aria-label={t("composer-model", { name })}
        aria-haspopup="dialog"
        aria-expanded={Boolean(isOpen)}
        // If the popup lost the focus to this press, it would close, and the click would open it again.
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => (isOpen ? close() : setIsOpen(true))}
      >
        <span className="truncate">{name}</span>
        <ChevronDown aria-hidden />
      </Button>
      {isOpen && anchor && <ModelPopup {...{ session, models, anchor }} onChoose={choose} onClose={close} />}
    </>
  );
}
