// This store holds the language in use and its translator.

import { create } from "zustand";
import { ENGLISH, languageFor, readCatalogue } from "./languages";
import { type Translate, translator } from "./translate";

const useTranslator = create<{ language: string; t: Translate }>(() => ({ language: ENGLISH, t: inEnglish }));

const showId: Translate = (id) => id;
let english: Translate | undefined;

/** English is loaded only once a message is missing. Then the page is rendered again, with English in place of the id. */
function inEnglish(...message: Parameters<Translate>): string {
  if (!english) {
    english = showId;
    void readCatalogue(ENGLISH).then((catalogue) => {
      english = translator(ENGLISH, catalogue, showId);
      useTranslator.setState(({ t }) => ({ t: (...message) => t(...message) }));
    });
  }
  return english(...message);
}

export const prepareLanguage = (tag: string) => void readCatalogue(languageFor(tag));

let wanted: string | undefined;
let shown: string | undefined;

export async function setLanguage(tag: string): Promise<void> {
  const language = (wanted = languageFor(tag));
  const catalogue = await readCatalogue(language);
  if (language !== wanted || language === shown) return;
  document.documentElement.lang = shown = language;
  useTranslator.setState({ language, t: translator(language, catalogue, inEnglish) });
}

export const useLanguage = (): string => useTranslator(({ language }) => language);

export const useText = (): Translate => useTranslator(({ t }) => t);

/** Does the same as `useText`, for code outside a component. */
export const textNow = (): Translate => useTranslator.getState().t;
