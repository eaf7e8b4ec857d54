import { create } from "zustand";

export type Language = "en" | "de";

export const useLanguage = create<Language>(() => "en");

export function setLanguage(language: Language) {
  document.documentElement.lang = language;
  useLanguage.setState(language, true);
}
