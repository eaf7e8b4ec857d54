import { call, onEvent, systemLanguage } from "../backend";
import { setLanguage } from "../i18n";
import { attempt } from "../kit";

async function apply() {
  const [{ language, theme }, system] = await Promise.all([call("appearance", {}), systemLanguage()]);
  document.documentElement.dataset.theme = theme;
  await setLanguage(language === "system" ? system : language);
}

export async function followAppearance() {
  onEvent((event) => void (event.kind === "settings_changed" && attempt(apply())));
  await attempt(apply());
}
