import { FluentBundle, FluentResource } from "@fluent/bundle";

/** An entry begins with its id at the start of a line. */
const ENTRY = /^(-?[a-zA-Z][\w-]*) *=/gm;
/** It may also find a word that names no entry. */
const REFERENCE = /\{\s*(-?[a-zA-Z][\w-]*)/g;

function sourcesById(catalogue: string) {
  const starts = [...catalogue.matchAll(ENTRY)];
  return new Map(starts.map((start, at) => [start[1], catalogue.slice(start.index, starts[at + 1]?.index)]));
}

/** Parses each message when it is first asked for, because the first screen needs few of them. */
export function openCatalogue(language: string, catalogue: string) {
  // Isolation marks would end up in the clipboard and in messages to Claude.
  const bundle = new FluentBundle(language, { useIsolating: false });
  const unparsed = sourcesById(catalogue);
  const parse = (id: string | undefined) => {
    const source = unparsed.get(id);
    if (source === undefined) return;
    unparsed.delete(id);
    bundle.addResource(new FluentResource(source));
    for (const [, quoted] of source.matchAll(REFERENCE)) parse(quoted);
  };
  const patternOf = (id: string) => {
    parse(id);
    return bundle.getMessage(id)?.value;
  };
  return { bundle, patternOf };
}
