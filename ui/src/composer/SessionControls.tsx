import type { Mode, Model, Session } from "../backend";
import { useText } from "../i18n";
import { Select } from "../kit";
import { BackToAuto } from "../sandbox/BackToAuto";
import { useMayChooseSandbox } from "../sandbox/useSandboxOffer";
import { showStatus, tell } from "../state";
import { ChecksChip } from "../status/ChecksChip";
import { ModelPicker } from "./ModelPicker";

const MODES: Mode[] = ["auto", "sandbox", "default", "acceptEdits", "plan"];

/** Shows how the next turn runs: its mode and model, and whether its checks are free. */
export function SessionControls({ session, models }: { session: Session; models: Model[] }) {
  const t = useText();
  const { id, mode } = session;
  const mayChooseSandbox = useMayChooseSandbox(id);
  const modes = MODES.filter((mode) => mode !== "sandbox" || mayChooseSandbox);
  return (
    <div className="composer-controls row wrap grow">
      <Select
        label={t("status-mode")}
        value={mode}
        options={[...new Set([...modes, mode])].map((value) => ({
          value,
          label: t("status-mode-name", { mode: value }),
        }))}
        onChange={(mode) => void tell(id, { kind: "set_mode", mode })}
      />
      <ModelPicker session={session} models={models} />
      <button
        className="composer-checks row"
        title={t("composer-status-command")}
        onClick={() => showStatus()}
      >
        <ChecksChip session={session} />
      </button>
      <BackToAuto session={session} />
    </div>
  );
}
