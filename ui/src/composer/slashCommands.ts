// Runs the slash commands that Holdpoint handles itself. All others go to Claude Code as they are.

import { call, type Session, type SlashCommand } from "../backend";
import { textNow, type Translate } from "../i18n";
import { copy } from "../kit";
import {
  exportSession,
  openNewSession,
  pickFolder,
  retainState,
  showDialog,
  showPage,
  showReview,
  showStatus,
  showTerminal,
  tell,
  tellWithRestart,
} from "../state";
import { showModelPicker } from "./ModelPicker";

type Run = (session: Session, words: string) => unknown;

const status: Run = () => showStatus();
const start: Run = () => showPage("start");
const settings: Run = () => showPage("settings");
const help: Run = () => showDialog({ kind: "shortcuts" });

/** Holdpoint has its own view or action for each of these commands. */
const OWN = {
  "add-dir": async ({ id }, words) => {
    const folder = words || (await pickFolder());
    if (folder) tellWithRestart(id, { kind: "add_folder", folder });
  },
  background: start,
  branch: async ({ id }, title) => {
    const fork = await openNewSession(call("fork", { session: id }));
    if (title) await call("rename_session", { session: fork.id, title });
  },
  btw: ({ id }, question) => retainState(`aside ${id}`, { question }),
  cd: async ({ id }, words) => {
    const folder = words || (await pickFolder());
    if (folder) await call("move_session", { session: id, folder });
  },
  copy: ({ id }) => copy(lastReply(id)),
  diff: ({ id }) => showReview(id, "any"),
  exit: start,
  export: (session) => exportSession(session),
  fork: ({ id }, words) => openNewSession(call("fork", { session: id }), words),
  help,
  keybindings: help,
  mcp: ({ id }) => showDialog({ kind: "mcp", session: id }),
  model: ({ id }) => showModelPicker(id),
  permissions: ({ id }) => showDialog({ kind: "permissions", session: id }),
  plan: ({ id }) => call("tell", { session: id, intent: { kind: "set_mode", mode: "plan" } }),
  resume: () => showDialog({ kind: "palette" }),
  rewind: ({ id }) => showDialog({ kind: "rewind", session: id }),
  status,
  stop: ({ id }) => void tell(id, { kind: "stop" }),
  tasks: status,
  theme: settings,
  workflows: status,
} satisfies Record<string, Run>;

/** These have a use for the words after them. After any other but `/plan`, the words stay in the composer. */
const WITH_ARGUMENT: (keyof typeof OWN)[] = ["add-dir", "branch", "btw", "cd", "fork"];

const ALIASES: Record<string, keyof typeof OWN> = {
  "allowed-tools": "permissions",
  bashes: "tasks",
  checkpoint: "rewind",
  continue: "resume",
  quit: "exit",
  undo: "rewind",
};

/** These commands need Claude Code's terminal interface, so they open in the terminal pane. The menu lists only these. */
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

/** Runs the text if it is such a command. Returns the message to send, or else what stays in the composer. */
export async function runCommand(
  session: Session,
  text: string,
  claudeCommands: SlashCommand[],
): Promise<{ send: string } | { remainder: string }> {
  const [, typed = "", words = ""] = /^\/(\S+)\s*(.*)$/s.exec(text.trimEnd()) ?? [];
  const name = (Object.hasOwn(ALIASES, typed) && ALIASES[typed]) || typed;
  const isClaudeCommand = claudeCommands.some((command) => command.name === typed);
  if (name === "model" && words) return { send: text };
  if (isOwn(name) && (name === typed || !isClaudeCommand)) {
    await (OWN[name] as Run)(session, words);
    if (name === "plan" && words) return { send: words };
    return { remainder: WITH_ARGUMENT.includes(name) ? "" : words };
  }
  if (isClaudeCommand || !TERMINAL_COMMANDS.includes(name)) return { send: text };
  showTerminal(session.id, { kind: "command", text: text.trimEnd() });
  return { remainder: "" };
}
