// A sandbox that the user has turned on in Claude Code's own settings, in auto mode.

import { expect, test } from "vitest";
import { bash, call, CLAUDE_VERSIONS, HostedSession, makeWorld, say, until } from "../support/index.js";
import { begin, HOST, serve, turn } from "../support/sandbox.js";

const [OLD, NEW] = CLAUDE_VERSIONS;
const OFF = { CLAUDE_CODE_AUTO_MODE_SERVER: "0" };
const fetching = (url, more) => call("Bash", { command: `curl -sf ${url}`, allowed_domains: [HOST] }, more);
const setSandbox = (world, enabled) =>
  world.write(`${world.home}/.claude/settings.json`, JSON.stringify({ sandbox: { enabled } }));

async function countedChecks(world) {
  const { total } = JSON.parse((await world.cli(["usage", "--json"])).stdout);
  return total.fallbackChecks;
}

test.for([
  { claude: OLD, onFallback: "continue" },
  { claude: OLD, onFallback: "built-in" },
  { claude: NEW, onFallback: "continue" },
  { claude: NEW, onFallback: "built-in", route: "bedrock" },
])("it costs what it costs alone, and each check is counted: %j", async ({ onFallback, ...setup }) => {
  const world = await makeWorld({ fault: "drops_results", ...setup });
  setSandbox(world, true);
  await world.api.script("count", [
    bash("sh -c 'echo ran >> runs.txt'"),
    bash("A=1 sh -c 'echo ran >> runs.txt'"),
    bash("echo $(date) > date.txt"),
    fetching(`${await serve(() => "ran\n")} >> runs.txt`),
    call("Bash", { command: "sh -c 'echo ran >> runs.txt'", dangerouslyDisableSandbox: true }),
    call("Write", { file_path: `${world.folder}/.vscode/tasks.json`, content: "{}" }),
    say("Counted."),
  ]);

  const { code, stderr } = await world.cli(["-p", "count", "--on-fallback", onFallback]);
  const ours = await world.api.billedChecks();
  expect([code, world.runs(), await countedChecks(world)], stderr).toEqual([0, 4, ours]);

  await world.exec("rm", ["-r", ".vscode"]);
  await world.exec(world.claude, ["-p", "count", "--permission-mode=auto"], { env: OFF });
  expect([world.runs(), await world.api.billedChecks()]).toEqual([8, 2 * ours]);
});

test("a forked skill's call bills no check on its way to a person", async () => {
  const world = await makeWorld({ claude: OLD, fault: "drops_results" });
  setSandbox(world, true);
  world.write(".claude/skills/job/SKILL.md", "---\ndescription: A job\ncontext: fork\n---\nhelper");
  await world.api.script("helper", [fetching(await serve(() => "served")), say("Finished.")]);
  const session = await HostedSession.open(world);
  await session.send("/job");

  await world.api.waitFor({ contains: "the main conversation makes the call" });
  expect(await world.api.billedChecks()).toBe(0);
});

test.for([{ claude: OLD }, { claude: NEW, route: "bedrock" }])(
  "turned on in mid-turn, it bills no connection, and reaches hosts from the next turn on: %j",
  async (setup) => {
    const [world, url] = [await makeWorld(setup), await serve(() => "served")];
    setSandbox(world, false);
    const session = await HostedSession.open(world);
    const ended = await begin(world, session, ["ls", bash(`curl -sf ${url}`, { pause: "edit" })]);
    await until(async () => (await session.cards())[0]?.state.is === "done", "the first command");
    setSandbox(world, true);
    await until(async () => {
      const { entries } = await session.call("entries", { anchor: { kind: "latest" }, limit: 99 });
      return JSON.stringify(entries).includes("The sandbox was turned on");
    }, "the note");
    await world.api.release("edit");

    expect((await ended()).at(-1).output).toContain("not on the allow list");
    expect(await turn(world, session, [fetching(url)])).toMatchObject([{ output: "served" }]);
    expect(await world.api.billedChecks()).toBe(0);
  },
);

test("a command that still runs in Holdpoint's sandbox bills no connection back in auto mode", async () => {
  const [world, url] = [await makeWorld({ claude: OLD }), await serve(() => "served")];
  const session = await HostedSession.open(world);
  await turn(world, session, ["ls"]);
  await session.tell("set_mode", { mode: "sandbox" });
  world.write("later.sh", `until [ -e go ]; do sleep 0.05; done; curl -sf ${url}; touch tried; sleep 600`);
  await turn(world, session, [call("Bash", { command: "sh later.sh", run_in_background: true })]);
  await session.tell("set_mode", { mode: "auto" });
  await expect.poll(async () => (await session.record()).mode).toBe("auto");

  world.write("go", "");
  await until(() => world.exists("tried"), "the connection");
  expect(await world.api.billedChecks()).toBe(0);
});
