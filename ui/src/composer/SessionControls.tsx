import type { Mode, Model, Session } from "../backend";
import { useText } from "../i18n";
import { Select } from "../kit";
import { ProfilePicker } from "../settings/lazy";
import { showStatus, tell, tellWithRestart } from "../state";
import { ChecksChip } from "../status/ChecksChip";

const MODES: Mode[] = ["auto", "default", "acceptEdits", "plan"];

/** Shows how the next turn runs: its mode, model, effort and profile, and whether its checks are free. */
export function SessionControls({ session, models }: { session: Session; models: Model[] }) {
  const t = useText();
  const { id, mode, chosenModel, effort } = session;
  const named = models.filter(({ value }) => value !== "default");
  const model = models.find(({ value }) => value === (chosenModel ?? "default"));
  const efforts = [...new Set([...(model?.supportedEffortLevels ?? []), ...(effort ? [effort] : [])])];
  return (
    <div className="composer-controls row wrap grow">
      <Select
        label={t("status-mode")}
        value={mode}
        options={[...new Set([...MODES, mode])].map((value) => ({
          value,
          label: t("status-mode-name", { mode: value }),
        }))}
        onChange={(mode) => void tell(id, { kind: "set_mode", mode })}
      />
      <Select
        label={t("status-model")}
        value={chosenModel}
        options={[
          { value: null, label: t("composer-default-model") },
          ...(chosenModel && !model ? [{ value: chosenModel, label: chosenModel }] : []),
          ...named.map(({ value, displayName: name, supportsAutoMode }) => ({
            value,
            label: supportsAutoMode ? name : t("composer-model-without-auto", { name }),
          })),
        ]}
        onChange={(model) => void tell(id, { kind: "set_model", model })}
      />
      {efforts.length > 0 && (
        <Select
          label={t("composer-effort")}
          value={effort}
          options={[
            { value: null, label: t("composer-default-effort") },
            ...efforts.map((value) => ({ value, label: t("composer-effort-level", { level: value }) })),
          ]}
          onChange={(effort) => void tell(id, { kind: "set_effort", effort })}
        />
      )}
      {!session.rehearsal && (
        <ProfilePicker
          folder={session.folder}
          value={session.profile}
          onChange={(profile) => tellWithRestart(id, { kind: "set_profile", profile })}
        />
      )}
      <button
        className="composer-checks row"
        title={t("composer-status-command")}
        onClick={() => showStatus()}
      >
        <ChecksChip session={session} />
      </button>
    </div>
  );
}
