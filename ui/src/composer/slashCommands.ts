// Where each of the terminal's slash commands leads. All others go to Claude Code as they are.

import { call, type Session, type SlashCommand } from "../backend";
import { textNow, type Translate } from "../i18n";
import { copy } from "../kit";
import {
  exportSession,
  pickFolder,
  retainState,
  showDialog,
  showNewSession,
  showPage,
  showReview,
  showStatus,
  showTerminal,
  tell,
  tellWithRestart,
} from "../state";

/** Text that it gives back is sent as a message. */
type Run = (session: Session, words: string) => unknown;

const fork: Run = async ({ id }) => showNewSession(await call("fork", { session: id }));
const status: Run = () => showStatus();
const start: Run = () => showPage("start");
const settings: Run = () => showPage("settings");
const help: Run = () => showDialog({ kind: "shortcuts" });

/** Those that Holdpoint has a place for. */
const OWN = {
  "add-dir": async ({ id }, words) => {
    const folder = words || (await pickFolder());
    if (folder) tellWithRestart(id, { kind: "add_folder", folder });
  },
  background: start,
  branch: fork,
  btw: ({ id }, question) => retainState(`aside ${id}`, { question }),
  cd: async ({ id }, words) => {
    const folder = words || (await pickFolder());
    if (folder) await call("move_session", { session: id, folder });
  },
  copy: ({ id }) => copy(lastReply(id)),
  diff: ({ id }) => showReview(id, { kind: "uncommitted" }),
  exit: start,
  export: (session) => exportSession(session),
  fork,
  help,
  keybindings: help,
  mcp: ({ id }) => showDialog({ kind: "mcp", session: id }),
  permissions: ({ id }) => showDialog({ kind: "permissions", session: id }),
  plan: async ({ id }, words) => {
    await call("tell", { session: id, intent: { kind: "set_mode", mode: "plan" } });
    return words;
  },
  resume: () => showDialog({ kind: "palette" }),
  rewind: ({ id }) => showDialog({ kind: "take_back", session: id }),
  status,
  stop: ({ id }) => void tell(id, { kind: "stop" }),
  tasks: status,
  theme: settings,
  workflows: status,
} satisfies Record<string, Run>;

const ALIASES: Record<string, keyof typeof OWN> = {
  "allowed-tools": "permissions",
  bashes: "tasks",
  checkpoint: "rewind",
  continue: "resume",
  quit: "exit",
  undo: "rewind",
};

/** Screens of Claude Code's own, which open in the terminal pane. The menu lists the everyday ones. */
const LISTED = [
  "feedback",
  "hooks",
  "login",
  "logout",
  "memory",
  "plugin",
  "sandbox",
  "skills",
  "statusline",
] as const;
const UNLISTED =
  `advisor artifacts autofix-pr brief bug chrome desktop extra-usage ide import install-github-app
  install-slack-app mobile passes powerup privacy-settings radio release-notes remote-control remote-env scroll-speed
  session setup-bedrock setup-vertex stickers subtask teleport terminal-setup tui upgrade vim voice web-setup`.split(
    /\s+/,
  );
const TERMINAL_COMMANDS: string[] = [...LISTED, ...UNLISTED];

const isInternal = (name: string) =>
  name.startsWith("__") || ["color", "focus", "heapdump", "workflow-launch-exec"].includes(name);

const isOwn = (name: string): name is keyof typeof OWN => Object.hasOwn(OWN, name);

async function lastReply(session: string) {
  const { entries } = await call("entries", {
    session,
    parent: null,
    anchor: { kind: "latest" },
    limit: 200,
  });
  const reply = entries.map(({ body }) => body).findLast((body) => body.kind === "assistant");
  if (!reply) throw new Error(textNow()("composer-no-reply"));
  return reply.text;
}

/** `claudeCommands` are those that Claude Code offers in this session. */
export function commandMenuOf(t: Translate, claudeCommands: SlashCommand[]): SlashCommand[] {
  const others = claudeCommands.filter(({ name }) => !isOwn(name) && !isInternal(name));
  const screens = LISTED.filter((name) => others.every((other) => other.name !== name));
  const own = [...Object.keys(OWN).filter(isOwn), ...screens];
  return [
    ...own.map((name) => ({ name, description: t("composer-command", { name }), argumentHint: "" })),
    ...others,
  ];
}

/** Gives what is left to send. */
export async function runCommand(
  session: Session,
  text: string,
  claudeCommands: SlashCommand[],
): Promise<string | null> {
  const [, typed = "", words = ""] = /^\/(\S+)\s*(.*)$/s.exec(text.trimEnd()) ?? [];
  const name = (Object.hasOwn(ALIASES, typed) && ALIASES[typed]) || typed;
  const isClaudeCommand = claudeCommands.some((command) => command.name === typed);
  if (isOwn(name) && (name === typed || !isClaudeCommand)) {
    const left: unknown = await (OWN[name] as Run)(session, words);
    return typeof left === "string" && left ? left : null;
  }
  if (isClaudeCommand || !TERMINAL_COMMANDS.includes(name)) return text;
  showTerminal(session.id, { kind: "command", text: text.trimEnd() });
  return null;
}
