// A language is a folder of `locales/`, named by its BCP 47 tag.

export const ENGLISH = "en";

const catalogues = new Map(
  Object.entries(
    import.meta.glob<string>("../../../locales/*/window.ftl", { query: "?raw", import: "default" }),
  ).map(([path, read]) => [path.split("/").at(-2) ?? ENGLISH, read]),
);

export const LANGUAGES: string[] = [...new Set([ENGLISH, ...catalogues.keys()])];

/** Returns the folder that serves a tag. "de" serves "de-AT" unless that has its own. */
export function languageFor(tag: string): string {
  return [tag, tag.split("-")[0] ?? tag].find((name) => catalogues.has(name)) ?? ENGLISH;
}

/** Returns a language's name in that language. */
export function nameOf(language: string): string {
  return new Intl.DisplayNames(language, { type: "language" }).of(language) ?? language;
}

/** Each catalogue is a chunk of its own, so the start reads only the one in use. */
export async function readCatalogue(language: string): Promise<string> {
  return (await catalogues.get(language)?.()) ?? "";
}
