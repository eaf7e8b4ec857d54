import type { SlashCommand } from "../backend";
import { useText } from "../i18n";
import { useBackendQuery } from "../kit";
import { commandMenuOf } from "./slashCommands";

export interface Completion {
  label: string;
  hint?: string;
  /** This text replaces what was typed, from `/` or `@` to the caret. */
  insert: string;
}

const SHOWN = 100;

function mention(path: string) {
  if (/\s/.test(path)) return `@"${path}" `;
  return path.endsWith("/") ? `@${path}` : `@${path} `;
}

/** Returns the suggestions for the `/command` or `@file` that ends at the caret. */
export function useCompletions(session: string, beforeCaret: string, commands: SlashCommand[]) {
  const t = useText();
  const command = /^\/(\S*)$/.exec(beforeCaret)?.[1]?.toLowerCase();
  const file = /(?:^|\s)@([^\s"]*)$/.exec(beforeCaret.slice(-300))?.[1];
  const files = useBackendQuery("suggest_files", file === undefined ? null : { session, query: file });
  let options: Completion[] = [];
  if (command !== undefined) {
    const rank = ({ name }: SlashCommand) => Number(name !== command) + Number(!name.startsWith(command));
    options = commandMenuOf(t, commands)
      .filter(({ name }) => name.toLowerCase().includes(command))
      .sort((a, b) => rank(a) - rank(b) || a.name.localeCompare(b.name))
      .map(({ name, description, argumentHint }) => ({
        label: `/${name} ${argumentHint}`.trim(),
        hint: description,
        insert: `/${name} `,
      }));
  } else if (file !== undefined) {
    options = (files.latest ?? []).map((path) => ({ label: path, insert: mention(path) }));
  }
  return {
    options: options.slice(0, SHOWN),
    typed: 1 + (command ?? file ?? "").length,
    stale: files.loading,
  };
}
