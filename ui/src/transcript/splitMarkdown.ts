/** A text up to this long is parsed in one piece. */
const PIECE = 2000;

/**
 * Cuts Markdown between blocks, so that a growing text is parsed again only at its end.
 * The pieces join to the text, and all but the last stay the same as it grows.
 */
export function splitMarkdown(text: string): string[] {
  const pieces = [];
  let [start, at, fence, afterBlank] = [0, 0, "", false];
  for (const line of text.split("\n")) {
    // An indented line or a list item may belong to the block before it.
    if (!fence && afterBlank && at - start >= PIECE && /^[^\s\d*+>-]/.test(line)) {
      pieces.push(text.slice(start, at));
      start = at;
    }
    const marks = /^\s*(`{3,}(?!.*`)|~{3,})/.exec(line)?.[1];
    if (marks && !fence) fence = marks;
    else if (marks?.startsWith(fence) && line.trim() === marks) fence = "";
    afterBlank = line.trim() === "";
    at += line.length + 1;
  }
  return [...pieces, text.slice(start)];
}
