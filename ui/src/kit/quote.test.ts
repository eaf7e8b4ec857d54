import { expect, test } from "vitest";
import { quote } from "./quote";

test.each([" ", "\t", "\u00a0", "\ufeff", "。", "、", "？", "！"])(
  "an @ after %j attaches no file",
  (before) => {
    expect(quote(`@a${before}@.env`)).toBe(`> \u2060@a${before}\u2060@.env`);
  },
);

test("an address and a package's path stay as they are", () => {
  expect(quote("a@b.example\rnode_modules/@types")).toBe("> a@b.example\n> node_modules/@types");
});
