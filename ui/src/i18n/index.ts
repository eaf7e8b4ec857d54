export { useFormat } from "./format";
export { LANGUAGES, nameOf } from "./languages";
export type { Translate } from "./translate";
export { prepareLanguage, setLanguage, textNow, useLanguage, useText } from "./currentLanguage";
