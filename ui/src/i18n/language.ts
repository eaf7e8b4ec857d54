import { create } from "zustand";

export type Language = "en" | "de";

const system: Language = /^de\b/i.test(navigator.language) ? "de" : "en";

export const useLanguage = create<Language>(() => system);

export function setLanguage(choice: Language | "system") {
  const language = choice === "system" ? system : choice;
  document.documentElement.lang = language;
  useLanguage.setState(language, true);
}
