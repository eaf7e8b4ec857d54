import { create } from "zustand";
import { call, onEvent, systemLanguage } from "../backend";
import { setLanguage } from "../i18n";
import { attempt } from "../kit";

let isKnown = false;
const useSteps = create<{ all: boolean }>(() => ({ all: false }));

/** Says whether the user wants no step of a turn collapsed. */
export const useAllSteps = () => useSteps(({ all }) => all);

async function apply() {
  const [{ language, theme, steps }, system] = await Promise.all([call("appearance", {}), systemLanguage()]);
  isKnown = true;
  useSteps.setState({ all: steps === "all" });
  document.documentElement.dataset.theme = theme;
  await setLanguage(language === "system" ? system : language);
}

/** Uses the system's language for messages that are shown before the service has answered. */
export async function fallBackToSystemLanguage() {
  const system = await systemLanguage();
  if (!isKnown) await setLanguage(system);
}

export async function followAppearance() {
  onEvent(({ kind }) => void ((kind === "settings_changed" || kind === "reconnected") && attempt(apply())));
  await attempt(apply());
}
