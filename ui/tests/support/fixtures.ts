// Values of the service's types, with ordinary defaults.

import type {
  About,
  Body,
  DoctorResult,
  DoctorReport,
  Entry,
  Figures,
  Finding,
  Listing,
  Live,
  Notice,
  Problem,
  ReviewFile,
  ServerState,
  ServerStatus,
  RepositoryCommands,
  Session,
  SettingsView,
  Text,
  ToolCall,
  ToolCard,
} from "../../src/backend";

export const GATEWAY = "llm.example.com:443";
export const FOLDER = "/home/user/shop";
const NOON = "2026-01-01T12:00:00Z";

export const text = (en: string): Text => ({ en, de: en });
export const problem = (message: string, code = "bad_input"): Problem => ({ code, message: text(message) });

export const session = (id: string, changes: Partial<Session> = {}): Session => ({
  id,
  conversation: null,
  forkOf: null,
  isFork: false,
  isScripted: false,
  title: id,
  folder: FOLDER,
  movedAt: null,
  rewinds: [],
  origin: "holdpoint",
  rehearsal: null,
  profile: null,
  worktree: null,
  wantsWorktree: false,
  worktreeWish: { branch: null, base: null },
  discards: [],
  mode: "auto",
  chosenModel: null,
  effort: null,
  model: null,
  claudeVersion: null,
  server: { state: { value: "not_checked" }, next: "not_yet", gateway: GATEWAY, changedAt: NOON },
  consent: null,
  pinned: false,
  archived: false,
  unread: false,
  inTurn: false,
  unfinished: null,
  todos: [],
  steering: [],
  cuts: [],
  addedFolders: [],
  branch: null,
  pullRequest: null,
  context: { used: 0, window: 0 },
  createdAt: NOON,
  updatedAt: NOON,
  ...changes,
});

export const live = (session: string, changes: Partial<Live> = {}): Live => ({
  session,
  activity: { kind: "idle" },
  asks: [],
  tasks: [],
  schedules: 0,
  scheduled: [],
  ownCommand: null,
  statusLine: null,
  todos: [],
  mcp: [],
  rateLimit: null,
  budget: null,
  budgetProblem: null,
  hasProcess: true,
  staleSettings: false,
  untestedVersion: false,
  ...changes,
});

export const bash = (command: string): ToolCall => ({
  id: `toolu_${command}`,
  name: "Bash",
  input: { command },
});

export const notice = (changes: Partial<Notice> = {}): About => ({
  kind: "notice",
  call: bash("make deploy"),
  gateway: GATEWAY,
  cause: { kind: "fallback" },
  builtIn: false,
  limitIsReached: false,
  limitIsManaged: false,
  backgroundTasks: 0,
  schedules: 0,
  forbidden: false,
  contact: null,
  ...changes,
});

export const approval = (call = bash("git commit"), rule: string | null = null): About => ({
  kind: "approval",
  call,
  reason: null,
  rule,
});

export const entry = (seq: number, body: Body): Entry => ({ seq, at: NOON, parent: null, body });

export const toolCard = (call: ToolCall, changes: Partial<ToolCard> = {}): Body => ({
  kind: "tool",
  call,
  state: { is: "done" },
  decidedBy: "server",
  reason: null,
  output: "",
  omitted: 0,
  ...changes,
});

export const reviewFile = (path: string, changes: Partial<ReviewFile> = {}): ReviewFile => ({
  path,
  from: null,
  change: "modified",
  part: "unstaged",
  lines: [1, 1],
  version: "1",
  ...changes,
});

export const listing = (files: ReviewFile[]): Listing => ({
  root: FOLDER,
  head: { branch: "main", commit: "abc", unpushed: 1, hasRemote: true, underWay: null },
  base: null,
  files,
  more: false,
  stagedVersion: "1",
  isUnknown: false,
});

export const settingsView = (changes: Partial<SettingsView> = {}): SettingsView => ({
  path: "/home/user/.config/holdpoint/config.json",
  env: [],
  profiles: [],
  acknowledgements: [],
  gatewaysNotToAsk: [],
  sandboxGateways: [],
  sandboxFolders: {},
  trustedFolders: [FOLDER],
  claudePath: null,
  language: "system",
  theme: "system",
  notifications: "all",
  keepRunning: "ask",
  steps: "folded",
  titles: "generated",
  editor: null,
  ...changes,
});

export const figures = (changes: Partial<Figures> = {}): Figures => ({
  modelCost: { usd: 0, basis: "measured", complete: true },
  serverChecks: 0,
  fallbackChecks: 0,
  fallbackCost: { usd: 0, basis: "measured", complete: true },
  builtInChecks: 0,
  builtInInputTokens: 0,
  builtInOutputTokens: 0,
  ...changes,
});

export const checkup = (
  finding: Finding,
  summary: string,
  changes: Partial<DoctorReport> = {},
): DoctorResult => ({
  markdown: text(summary),
  leftovers: { offers: [], stillOff: null },
  report: {
    finding,
    summary: text(summary),
    brokenHop: null,
    gateway: GATEWAY,
    products: [],
    model: null,
    claudeVersion: null,
    checkedAt: NOON,
    evidence: [],
    notes: [],
    fixes: [],
    curl: [],
    sessions: { enabled: 0, fellBack: 0, noVerdicts: 0 },
    cost: null,
    ...changes,
  },
});

export const server = (state: ServerState, next: ServerStatus["next"] = "not_yet"): ServerStatus => ({
  state,
  next,
  gateway: GATEWAY,
  changedAt: NOON,
});

export const repositoryCommands = (more: Partial<RepositoryCommands> = {}): RepositoryCommands => ({
  setupState: null,
  setupEntry: null,
  setup: null,
  suggestedSetup: null,
  teardown: null,
  skipsTeardown: false,
  scriptsProblem: null,
  servers: [],
  serversProblem: null,
  ...more,
});
