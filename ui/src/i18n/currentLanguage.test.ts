import { expect, test, vi } from "vitest";
import { setLanguage, textNow } from "./currentLanguage";
import { languageFor } from "./languages";

const read = vi.hoisted((): string[] => []);

vi.stubGlobal("document", { documentElement: {} });
vi.mock(import("./languages"), async (original) => {
  const languages = await original();
  const readCatalogue = async (language: string): Promise<string> => {
    read.push(language);
    return language === "de" ? "changes-comment-on = Zeile { $line }" : languages.readCatalogue(language);
  };
  return { ...languages, readCatalogue };
});

test("a tag is served by its language's folder, or else by English", () => {
  expect(["de", "de-ZZ", "zz", ""].map(languageFor)).toEqual(["de", "de", "en", "en"]);
});

test("numbers are plain, and English is read only for a missing message", async () => {
  await setLanguage("de");
  expect(textNow()("changes-comment-on", { line: 12345 })).toBe("Zeile 12345");
  expect(read).toEqual(["de"]);
  await expect.poll(() => textNow()("cancel")).toBe("Cancel");
});

test("the language that was asked for last wins", async () => {
  await Promise.all([setLanguage("en"), setLanguage("de")]);
  expect(document.documentElement.lang).toBe("de");
});
