import { once } from "node:events";
import { createServer } from "node:net";
import { dirname } from "node:path";
import { onTestFinished } from "vitest";
import { Client, HostedSession, until } from "./index.js";
import { COMMIT, sh, shop } from "./repository.js";

/** It answers with its folder. Its arguments name the port if `PORT` does not, and it dies at `/crash`. */
const SERVER = `
const server = require("http").createServer((request, response) => {
  if (request.url === "/crash") throw new Error("The cart is broken");
  response.end(process.cwd());
});
server.listen(process.argv[2] ?? process.env.PORT, "127.0.0.1", () =>
  console.log("Listening on http://localhost:" + server.address().port));
`;

/** The text of a `.claude/launch.json` whose servers run `server.js` unless they say otherwise. */
export const launchFile = (...servers) =>
  JSON.stringify({ configurations: servers.map((more) => ({ name: "web", program: "server.js", ...more })) });

/** A repository with `server.js` and these files committed. An object is written as JSON. */
export async function project(files = {}, options) {
  const world = await shop(options);
  world.env.PATH += `:${dirname(process.execPath)}`;
  for (const [path, content] of Object.entries({ "server.js": SERVER, ...files })) {
    world.write(path, typeof content === "string" ? content : JSON.stringify(content));
  }
  await sh(world, `${COMMIT} project`);
  return world;
}

/** A session in a new worktree. */
export class Task extends HostedSession {
  static async open(world, client = new Client(world)) {
    const { id, folder, worktree } = await client.call("new_session", {
      folder: world.folder,
      worktree: true,
    });
    return Object.assign(new Task(), { client, id, folder, port: worktree.port });
  }

  commands() {
    return this.call("repository_commands");
  }

  setupReaches(state) {
    return until(async () => (await this.commands()).setupState === state, `the set-up to be ${state}`);
  }

  async bodies(kind) {
    const { entries } = await this.call("entries", { anchor: { kind: "latest" }, limit: 99 });
    return entries.map(({ body }) => body).filter((body) => body.kind === kind);
  }

  /** Waits until the server has this state, and returns it. */
  serverReaches(state, name = "web") {
    const has = (server) => server.name === name && server.state.kind === state;
    return until(async () => (await this.commands()).servers.find(has), `the server to be ${state}`);
  }

  /** Accepts a server's command, starts it and returns its address. */
  async run(name = "web") {
    const { command } = (await this.commands()).servers.find((server) => server.name === name);
    await this.call("accept_command", { version: command.version });
    await this.call("start_server", { name });
    return (await this.serverReaches("running", name)).address;
  }

  async removeWorktree() {
    return this.call("remove_worktree", { discard: await this.call("unsaved_work") });
  }
}

export const get = async (address) => (await fetch(address.replace("localhost", "127.0.0.1"))).text();

/** Takes a port until the test ends, as another program would. */
export async function occupy(port = 0) {
  const server = createServer((socket) => socket.destroy()).listen(port, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  return server.address().port;
}
