import { expect, test } from "vitest";
import { splitMarkdown } from "./splitMarkdown";

const paragraph = `${"word ".repeat(100)}\n\n`;
const code = `\`\`\`\`md\n${paragraph.repeat(4)}\`\`\`\n\n${paragraph.repeat(4)}\`\`\`\`\n\n`;
const list = `1. ${paragraph}   ${paragraph}`.repeat(5);
const text = paragraph.repeat(9) + code + list + paragraph.repeat(9);

test("a code block or a list is never cut", () => {
  const pieces = splitMarkdown(text);
  expect(pieces.length).toBeGreaterThan(3);
  for (const block of [code, list]) expect(pieces.some((piece) => piece.includes(block))).toBe(true);
});

test("pieces join to the text, and stay as they are while it grows", () => {
  const whole = splitMarkdown(text);
  for (let length = 0; length <= text.length; length += 97) {
    const pieces = splitMarkdown(text.slice(0, length));
    expect(pieces.join("")).toBe(text.slice(0, length));
    expect(pieces.slice(0, -1)).toEqual(whole.slice(0, pieces.length - 1));
  }
});
