import { useEffect, useState } from "react";

export interface Token {
  content: string;
  color?: string;
}

/** Longer code stays plain, because highlighting holds up the window. */
const HIGHLIGHT_LIMIT = 50_000;

/** Returns the tokens of each line, or null for code that stays plain. `language` is a name or a file's path. */
export async function highlight(code: string, language: string): Promise<Token[][] | null> {
  const name = language
    .toLowerCase()
    .split(/[./\\]/)
    .at(-1);
  if (!name || code.length > HIGHLIGHT_LIMIT) return null;
  return (await import("./shiki")).tokenize(code, name);
}

/** Returns null until the tokens of this exact code are ready. It waits for code that still streams to settle. */
export function useHighlight(code: string, language: string): Token[][] | null {
  const [done, setDone] = useState<{ code: string; lines: Token[][] | null }>();
  useEffect(() => {
    const timer = setTimeout(
      () => void highlight(code, language).then((lines) => setDone({ code, lines })),
      120,
    );
    return () => clearTimeout(timer);
  }, [code, language]);
  return done?.code === code ? done.lines : null;
}

export function Tokens({ line }: { line: Token[] }) {
  return line.map(({ content, color }, index) => (
    <span key={index} style={{ color }}>
      {content}
    </span>
  ));
}
