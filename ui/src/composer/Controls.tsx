import { ProfilePicker } from "../app/features";
import type { Mode, Model, Session } from "../backend";
import { Select } from "../kit";
import { showPanel, tell } from "../state";
import { ChecksChip } from "../status/ChecksChip";
import { useText as useStatusText } from "../status/text";
import { useText } from "./text";

const MODES: Mode[] = ["auto", "default", "acceptEdits", "plan"];

/** How the next turn runs: mode, model, effort, profile and what its checks cost. */
export function Controls({ session, models }: { session: Session; models: Model[] }) {
  const t = useText();
  const status = useStatusText();
  const { id, mode, chosenModel, effort } = session;
  const named = models.filter(({ value }) => value !== "default");
  const model = models.find(({ value }) => value === (chosenModel ?? "default"));
  const efforts = [...new Set([...(model?.supportedEffortLevels ?? []), ...(effort ? [effort] : [])])];
  return (
    <div className="composer-controls row wrap grow">
      <Select
        label={status.mode}
        value={mode}
        options={[...new Set([...MODES, mode])].map((value) => ({ value, label: status.modes[value] }))}
        onChange={(mode) => void tell(id, { kind: "set_mode", mode })}
      />
      <Select
        label={status.model}
        value={chosenModel}
        options={[
          { value: null, label: t.defaultModel },
          ...(chosenModel && !model ? [{ value: chosenModel, label: chosenModel }] : []),
          ...named.map(({ value, displayName }) => ({ value, label: displayName })),
        ]}
        onChange={(model) => void tell(id, { kind: "set_model", model })}
      />
      {efforts.length > 0 && (
        <Select
          label={t.effort}
          value={effort}
          options={[
            { value: null, label: t.defaultEffort },
            ...efforts.map((value) => ({ value, label: t.effortLevel(value) })),
          ]}
          onChange={(effort) => void tell(id, { kind: "set_effort", effort })}
        />
      )}
      {!session.rehearsal && (
        <ProfilePicker
          folder={session.folder}
          value={session.profile}
          onChange={(profile) => void tell(id, { kind: "set_profile", profile })}
        />
      )}
      <button className="composer-checks row" title={t.statusCommand} onClick={() => showPanel("status")}>
        <ChecksChip session={session} />
      </button>
    </div>
  );
}
