// A scripted forge on loopback, for the real `gh` and `glab`. Its repositories are real, and so are its merges.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { sh, shop } from "../repository.js";
import { answerGh } from "./github.js";
import { answerGlab } from "./gitlab.js";

/** A company's own host, whose name does not tell which forge it is. */
export const HOST = "forge.test";
export const TOKEN = "made-up-forge-token";

const FAULTS = {
  bad_token: { gh: [401, { message: "Bad credentials" }], glab: [401, { message: "401 Unauthorized" }] },
  rate_limit: {
    gh: [200, { errors: [{ type: "RATE_LIMITED", message: "API rate limit exceeded for user ID 1." }] }],
    glab: [429, { message: "Retry later" }],
  },
};

export class ScriptedForge {
  /** Each has a `path`, an `id` and maybe the path of a `parent`. */
  repositories = [];
  pulls = [];
  /** Each request's operation, or else its method and path. */
  requests = [];
  /** A key of `FAULTS`. */
  fault;
  /** `merges`, `refuses`, `queues`, or `loses_the_reply`. */
  onMerge = "merges";
  #server = createServer((request, response) => this.#answer(request, response));
  #address;

  /** `bin` is a folder with the program, if that is not the system's. */
  static async start(world, { program = "gh", bin } = {}) {
    const forge = Object.assign(new ScriptedForge(), { world, program, root: world.mkdir("forge") });
    const [gh, glab, socket] = ["gh", "glab", "socket"].map((name) => join(forge.root, name));
    forge.#address = program === "gh" ? { path: socket } : { host: "127.0.0.1", port: 0 };
    await forge.goOnline();
    onTestFinished(() => forge.goOffline());

    const write = (path, content) => world.write(path, content, { mode: 0o600 });
    // With this socket, no request of `gh` can leave the machine.
    write(`${gh}/config.yml`, `version: "1"\nhttp_unix_socket: ${socket}\n`);
    if (program === "gh") write(`${gh}/hosts.yml`, `${HOST}:\n  user: me\n  oauth_token: ${TOKEN}\n`);
    else {
      const port = (forge.#address.port = forge.#server.address().port);
      const host = `{token: ${TOKEN}, api_host: "127.0.0.1:${port}", api_protocol: http}`;
      write(`${glab}/config.yml`, `host: ${HOST}\ntelemetry: false\nhosts:\n  ${HOST}: ${host}\n`);
    }
    const ssh = `test "$1" != -G || exit 0\nfor last; do :; done\ncd '${forge.root}' && exec sh -c "$last"\n`;
    Object.assign(world.env, {
      PATH: bin ? `${bin}:${world.env.PATH}` : world.env.PATH,
      GIT_SSH_COMMAND: `sh ${write(`${forge.root}/ssh`, ssh)}`,
      GH_CONFIG_DIR: gh,
      GLAB_CONFIG_DIR: glab,
      GH_NO_UPDATE_NOTIFIER: "1",
      GH_TELEMETRY: "false",
      GLAB_CHECK_UPDATE: "false",
      GLAB_SEND_TELEMETRY: "false",
    });
    return forge;
  }

  async goOnline() {
    await once(this.#server.listen(this.#address), "listening");
  }

  goOffline() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  /** Makes a repository from the world's folder, and returns its address. */
  addRepository(path, parent) {
    this.repositories.push({ path, parent, id: this.repositories.length + 1 });
    const clone = ["clone", "-q", "--bare", this.world.folder, join(this.root, `${path}.git`)];
    execFileSync("git", clone, { env: this.world.env });
    return `git@${HOST}:${path}.git`;
  }

  git(path, ...args) {
    const options = { cwd: join(this.root, `${path}.git`), env: this.world.env, encoding: "utf8" };
    return execFileSync("git", args, options).trim();
  }

  /** Adds a commit that changes nothing to a branch, as somebody else would. */
  advance(path, branch) {
    const commit = this.git(path, "commit-tree", "-m", "Somebody else's", "-p", branch, `${branch}^{tree}`);
    this.git(path, "update-ref", `refs/heads/${branch}`, commit);
  }

  /**
   * A check is `{ name, state, log }`, with the state `passed`, `failed` or `pending`. A thread is
   * `{ path, line, author, text, isResolved }`, and one with no path is a remark on the whole.
   */
  open(fields) {
    const defaults = {
      target: "team/shop",
      source: "team/shop",
      base: "main",
      title: "By hand",
      state: "open",
    };
    const pull = { ...defaults, number: this.pulls.length + 1, checks: [], threads: [], ...fields };
    this.pulls.push(pull);
    return pull;
  }

  headOf(pull) {
    return pull.head ?? this.git(pull.source, "rev-parse", pull.branch);
  }

  /** Counts the base's commits that the branch lacks. */
  behind(pull) {
    this.git(pull.target, "fetch", "-q", join(this.root, `${pull.source}.git`), pull.branch);
    return Number(this.git(pull.target, "rev-list", "--count", `FETCH_HEAD..${pull.base}`));
  }

  /** Returns the reason if it refuses. */
  merge(pull, expectedHead, squashes) {
    const head = this.headOf(pull);
    if (expectedHead !== head) return "Head branch was modified. Review and try the merge again.";
    if (this.onMerge === "refuses") return "At least 1 approving review is required.";
    if (this.onMerge === "queues") return;
    this.behind(pull);
    const tree = this.git(pull.target, "merge-tree", "--write-tree", pull.base, head);
    const parents = squashes ? ["-p", pull.base] : ["-p", pull.base, "-p", head];
    const commit = this.git(pull.target, "commit-tree", "-m", pull.title, ...parents, tree);
    this.git(pull.target, "update-ref", `refs/heads/${pull.base}`, commit);
    Object.assign(pull, { state: "merged", head });
    if (this.onMerge === "loses_the_reply") return "The reply was lost.";
  }

  async #answer(request, response) {
    const body = JSON.parse((await text(request)) || "{}");
    const url = new URL(request.url, `https://${HOST}`);
    const operation = body.query?.match(/\b(?:query|mutation) (\w+)/)?.[1];
    this.requests.push(operation ?? `${request.method} ${url.pathname}`);
    const answer = this.program === "gh" ? answerGh : answerGlab;
    const [status, reply, headers] =
      FAULTS[this.fault]?.[this.program] ??
      answer(this, {
        method: request.method,
        url,
        body,
        operation,
        origin: `http://${request.headers.host}`,
      });
    const isText = typeof reply === "string";
    response.writeHead(status, { "content-type": isText ? "text/plain" : "application/json", ...headers });
    response.end(isText ? reply : JSON.stringify(reply));
  }
}

/** A world whose folder is a clone of `team/shop` on a scripted forge. */
export async function shopOnForge(options) {
  const world = await shop();
  const forge = await ScriptedForge.start(world, options);
  await sh(
    world,
    `git remote add origin ${forge.addRepository("team/shop")}; git fetch -q; git branch -qu origin/main; git remote set-head origin main`,
  );
  return { world, forge };
}
