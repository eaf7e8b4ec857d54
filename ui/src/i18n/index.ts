import { type Language, useLanguage } from "./language";

export { useFormat } from "./format";
export { type Language, setLanguage, useLanguage } from "./language";

/**
 * Makes the hook that gives a feature's words. The German must have the shape of the English.
 * Outside a component, use the hook's `now()`.
 */
export function defineText<Words>(words: { en: Words; de: NoInfer<Words> }) {
  const pick = (language: Language) => words[language];
  function useText(): Words {
    return pick(useLanguage());
  }
  useText.now = (): Words => pick(useLanguage.getState());
  return useText;
}
