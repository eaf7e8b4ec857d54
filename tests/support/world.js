import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { ScriptedApi } from "./api.js";
import { App } from "./app.js";
import { Desktop, startBus } from "./desktop.js";
import { CLAUDE_VERSIONS, holdpoint, pinnedClaude } from "./paths.js";
import { killIfAlive, processesIn, Program } from "./processes.js";
import { until } from "./until.js";

export const API_KEY = "sk-ant-made-up-for-tests-0123456789";

/** A user's machine in a scratch folder: a home, a project, a scripted API and, when needed, a desktop. */
export class World {
  #options;
  #daemons = new Set();
  #bus;
  #desktop;

  constructor(options = {}) {
    const { claude = CLAUDE_VERSIONS.at(-1), folder = "shop", language = "en", theme = "light" } = options;
    this.#options = options;
    this.claude = pinnedClaude(claude, options.date);
    this.root = realpathSync(mkdtempSync(join(tmpdir(), "holdpoint-")));
    this.home = this.mkdir("home");
    this.holdpointHome = this.mkdir("holdpoint");
    this.configPath = join(this.holdpointHome, "config.json");
    this.folder = this.mkdir(`home/${folder}`);
    /** All that a program inherits. */
    this.env = {
      PATH: "/usr/bin:/bin:/usr/sbin",
      SHELL: "/bin/bash",
      HOME: this.home,
      TMPDIR: this.mkdir("tmp"),
      XDG_RUNTIME_DIR: this.mkdir("run"),
      HOLDPOINT_HOME: this.holdpointHome,
      LANG: "C.UTF-8",
      LANGUAGE: language,
      GTK_THEME: theme === "dark" ? "Adwaita:dark" : "Adwaita",
      NO_AT_BRIDGE: "1",
      ANTHROPIC_API_KEY: API_KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      // A title would add a request and its cost, and rename the session at no fixed moment.
      CLAUDE_CODE_DISABLE_TERMINAL_TITLE: options.titles ? undefined : "1",
      ...options.env,
    };
  }

  async start() {
    const { fault = "healthy", route = "anthropic", trusted = true, config } = this.#options;
    this.api = await this.startApi(fault);
    // On a cloud's route too, no request for Anthropic's own API leaves the machine.
    this.env = { ANTHROPIC_BASE_URL: this.api.url, ...(await this.api.variables(route)), ...this.env };
    this.writeConfig({ claudePath: this.claude, trustedFolders: trusted ? [this.folder] : [], ...config });
  }

  startApi(fault) {
    return ScriptedApi.start(this, fault);
  }

  /** Makes a folder below the world's root. */
  mkdir(path) {
    mkdirSync(resolve(this.root, path), { recursive: true, mode: 0o700 });
    return resolve(this.root, path);
  }

  /** Paths are relative to the project folder. */
  write(path, content, options) {
    const file = resolve(this.folder, path);
    this.mkdir(dirname(file));
    writeFileSync(file, content, options);
    return file;
  }

  read(path) {
    return readFileSync(resolve(this.folder, path), "utf8");
  }

  exists(path) {
    return existsSync(resolve(this.folder, path));
  }

  /** How often `echo ran >> runs.txt` has run. */
  runs(path = "runs.txt") {
    return this.exists(path) ? this.read(path).split("\n").length - 1 : 0;
  }

  config() {
    return existsSync(this.configPath) ? JSON.parse(this.read(this.configPath)) : {};
  }

  /** An object is merged into the config, and a string replaces the file. */
  writeConfig(config) {
    const text =
      typeof config === "string" ? config : JSON.stringify({ ...this.config(), ...config }, null, 2);
    renameSync(this.write(`${this.configPath}.new`, text, { mode: 0o600 }), this.configPath);
  }

  /** The admin's file, for the programs that start from now on. */
  manage(config) {
    const text = typeof config === "string" ? config : JSON.stringify(config);
    return (this.env.HOLDPOINT_MANAGED_CONFIG = this.write(join(this.root, "managed.json"), text));
  }

  /** Starts any program in the project folder. A variable set to `undefined` is left out. */
  spawn(command, args = [], { cwd = this.folder, env } = {}) {
    return new Program(command, args, { cwd, env: { ...this.env, ...env } });
  }

  /** Runs any program to its end: `{ code, signal, stdout, stderr }`. */
  exec(command, args, options = {}) {
    const program = this.spawn(command, args, options);
    program.child.stdin.end(options.stdin);
    return program.result;
  }

  cli(args, options) {
    return this.exec(holdpoint(), args, options);
  }

  startCli(args, options) {
    return this.spawn(holdpoint(), args, options);
  }

  /** Starts a part of the scenery, which `processes` leaves out. */
  daemon(command, args, env) {
    const program = this.spawn(command, args, { cwd: this.mkdir("scenery"), env });
    this.#daemons.add(program);
    return program;
  }

  /** Holdpoint, Claude Code and their commands, as `{ pid, command }`. */
  processes() {
    const scenery = new Set(
      [...this.#daemons, ...processesIn(join(this.root, "scenery"))].map(({ pid }) => pid),
    );
    return processesIn(this.root).filter(({ pid }) => !scenery.has(pid));
  }

  service() {
    return this.processes().find(({ command }) => command.endsWith(" serve --run"));
  }

  /** Starts a private session bus for all later programs. */
  bus() {
    return (this.#bus ??= startBus(this));
  }

  desktop() {
    return (this.#desktop ??= Desktop.start(this, this.#options));
  }

  /** Opens the window, by default with a new session in the project folder. */
  open(args = [this.folder], options) {
    return App.open(this, holdpoint(), args, options);
  }

  async describeFailure(name) {
    const desktop = await this.#desktop?.catch(() => undefined);
    if (desktop) console.error(`The screen: ${await desktop.screenshot(`failed-${name}`)}`);
    else await this.app?.screenshot("failed").catch(() => undefined);
    const snapshot = this.app?.call("snapshot").then(({ live }) => JSON.stringify(live), String);
    if (snapshot) console.error(await Promise.race([snapshot, pause(5000, "The core does not answer")]));
    const log = join(this.holdpointHome, "logs/holdpoint.log");
    if (this.exists(log)) console.error(this.read(log).slice(-3000));
  }

  async close() {
    // Xvfb removes its socket only when it is asked to end.
    await Promise.all(
      [...this.#daemons].map((daemon) => daemon.kill(daemon.command === "Xvfb" ? "SIGTERM" : "SIGKILL")),
    );
    await until(() => {
      const left = processesIn(this.root);
      for (const { pid } of left) killIfAlive(pid, "SIGKILL");
      return left.length === 0;
    }, "the world's processes to end");
    rmSync(this.root, { recursive: true, force: true, maxRetries: 3 });
  }
}
