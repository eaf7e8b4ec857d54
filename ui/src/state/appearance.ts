import { call, onEvent, systemLanguage } from "../backend";
import { setLanguage } from "../i18n";
import { attempt } from "../kit";

let isKnown = false;

async function apply() {
  const [{ language, theme }, system] = await Promise.all([call("appearance", {}), systemLanguage()]);
  isKnown = true;
  document.documentElement.dataset.theme = theme;
  await setLanguage(language === "system" ? system : language);
}

/** For what is said before the service has answered. */
export async function speakAsTheSystem() {
  const system = await systemLanguage();
  if (!isKnown) await setLanguage(system);
}

export async function followAppearance() {
  onEvent(({ kind }) => void ((kind === "settings_changed" || kind === "reconnected") && attempt(apply())));
  await attempt(apply());
}
