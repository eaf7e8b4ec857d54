import { FluentBundle, FluentNumber, FluentResource, type FluentVariable } from "@fluent/bundle";

/** `catalogues.test.ts` checks each call's id and arguments by their types, so an id must be a literal. */
export type Translate = (id: string, args?: Record<string, string | number>) => string;

/** Chooses plurals, but has no separators: most are line numbers or codes. Amounts come from `useFormat`. */
class PlainNumber extends FluentNumber {
  override toString(): string {
    return String(this.value);
  }
}

/** Gives a catalogue's messages, and leaves those that it lacks to `fallback`. */
export function translator(language: string, catalogue: string, fallback: Translate): Translate {
  // Isolation marks would end up in the clipboard and in messages to Claude.
  const bundle = new FluentBundle(language, { useIsolating: false });
  bundle.addResource(new FluentResource(catalogue));
  return (id, args = {}) => {
    const pattern = bundle.getMessage(id)?.value;
    if (!pattern) return fallback(id, args);
    const variables: Record<string, FluentVariable> = {};
    for (const [name, value] of Object.entries(args)) {
      variables[name] = typeof value === "number" ? new PlainNumber(value) : value;
    }
    // Given a list for its errors, Fluent shows what it can instead of throwing.
    return bundle.formatPattern(pattern, variables, []);
  };
}
