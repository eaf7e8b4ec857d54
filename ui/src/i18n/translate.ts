import { FluentNumber, type FluentVariable } from "@fluent/bundle";
import { openCatalogue } from "./messages";

/** `catalogues.test.ts` checks each call's id and arguments by their types, so an id must be a literal. */
export type Translate = (id: string, args?: Record<string, string | number>) => string;

/** This number selects plurals but has no separators, because most are line numbers or codes. Amounts use `useFormat`. */
class PlainNumber extends FluentNumber {
  override toString(): string {
    return String(this.value);
  }
}

/** Returns a function that translates with a catalogue, and leaves the messages that it lacks to `fallback`. */
export function translator(language: string, catalogue: string, fallback: Translate): Translate {
  const { bundle, patternOf } = openCatalogue(language, catalogue);
  return (id, args = {}) => {
    const pattern = patternOf(id);
    if (!pattern) return fallback(id, args);
    const variables: Record<string, FluentVariable> = {};
    for (const [name, value] of Object.entries(args)) {
      variables[name] = typeof value === "number" ? new PlainNumber(value) : value;
    }
    // Given a list for its errors, Fluent shows what it can instead of throwing.
    return bundle.formatPattern(pattern, variables, []);
  };
}
