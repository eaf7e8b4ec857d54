import { Popover } from "@base-ui/react/popover";
import { type KeyboardEvent, useId, useRef } from "react";
import type { Model, Session } from "../backend";
import { useText } from "../i18n";
import { Field, isHeld, Select } from "../kit";
import { ProfilePicker } from "../settings/lazy";
import { tell, tellWithRestart } from "../state";
import { modelName } from "./modelName";

interface Props {
  session: Session;
  models: Model[];
  anchor: HTMLElement;
  onChoose: (model: string | null) => void;
  onClose: () => void;
}

export function ModelPopup({ session, models, anchor, onChoose, onClose }: Props) {
  const t = useText();
  const group = useId();
  const checked = useRef<HTMLInputElement>(null);
  const { id, chosenModel, effort } = session;
  const model = models.find(({ value }) => value === (chosenModel ?? "default"));
  const efforts = [...new Set([...(model?.supportedEffortLevels ?? []), ...(effort ? [effort] : [])])];
  const options = [
    { value: null, label: t("composer-default-model") },
    ...(chosenModel && !model ? [{ value: chosenModel, label: modelName(chosenModel) }] : []),
    ...models
      .filter(({ value }) => value !== "default")
      .map(({ value, resolvedModel, displayName, supportsAutoMode }) => {
        const name = resolvedModel ? modelName(resolvedModel) : displayName;
        return { value, label: supportsAutoMode ? name : t("composer-model-without-auto", { name }) };
      }),
  ];
  const onKeyDown = (event: KeyboardEvent) => {
    const isDone = event.key === "Enter" && event.target instanceof HTMLInputElement;
    if (!isDone && event.key !== "Escape") return;
    event.preventDefault();
    if (!isHeld(event.nativeEvent)) onClose();
  };
  return (
    <Popover.Root
      open
      // A press on the picker's button closes it through that button.
      onOpenChange={(_, { event }) =>
        (event.target instanceof Node && anchor.contains(event.target)) || onClose()
      }
    >
      <Popover.Portal>
        <Popover.Positioner
          className="menu-positioner"
          anchor={anchor}
          side="top"
          align="start"
          sideOffset={4}
          positionMethod="fixed"
        >
          <Popover.Popup
            className="menu model-popup stack"
            aria-label={t("composer-model-title")}
            initialFocus={checked}
            finalFocus={false}
            onKeyDownCapture={onKeyDown}
          >
            <div role="radiogroup" aria-label={t("composer-model-title")}>
              {options.map(({ value, label }) => (
                <label key={value} className="choice">
                  <input
                    ref={value === chosenModel ? checked : undefined}
                    type="radio"
                    name={group}
                    checked={value === chosenModel}
                    onChange={() => onChoose(value)}
                  />
                  {label}
                </label>
              ))}
            </div>
            {efforts.length > 0 && (
              <Field label={t("composer-effort")}>
                <Select
                  value={effort}
                  options={[
                    { value: null, label: t("composer-default-effort") },
                    ...efforts.map((value) => ({ value, label: value })),
                  ]}
                  onChange={(effort) => void tell(id, { kind: "set_effort", effort })}
                />
              </Field>
            )}
            {!session.rehearsal && (
              <div className="model-profile field" data-label={t("profile-picker-label")}>
                <ProfilePicker
                  folder={session.folder}
                  value={session.profile}
                  onChange={(profile) => tellWithRestart(id, { kind: "set_profile", profile })}
                />
              </div>
            )}
          </Popover.Popup>
        </Popover.Positioner>
      </Popover.Portal>
    </Popover.Root>
  );
}
