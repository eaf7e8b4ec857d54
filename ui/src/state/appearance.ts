import { call, onEvent, systemLanguage } from "../backend";
import { setLanguage } from "../i18n";
import { attempt } from "../kit";

async function apply() {
  const [{ language, theme }, system] = await Promise.all([call("appearance", {}), systemLanguage()]);
  setLanguage(language === "system" ? system : language);
  document.documentElement.dataset.theme = theme;
}

export async function followAppearance() {
  onEvent((event) => void (event.kind === "settings_changed" && attempt(apply())));
  await attempt(apply());
}
