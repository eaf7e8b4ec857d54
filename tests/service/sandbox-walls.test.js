// What a command can and cannot do in the sandbox, under the widest allow rules.

import { expect, test } from "vitest";
import { API_KEY, bash, call, CLAUDE_VERSIONS, IS_WHOLE_MATRIX, makeWorld, say } from "../support/index.js";
import { COMMIT, sh, shop } from "../support/repository.js";
import {
  ALLOW,
  ALWAYS,
  approve,
  begin,
  DENY,
  HOST,
  openInSandbox,
  problemOf,
  serve,
  turn,
} from "../support/sandbox.js";

const [OLD, NEW] = CLAUDE_VERSIONS;
const SECRET = "made-up-secret-of-the-test";
const SECRET_FILES = [".ssh/id_ed25519", ".aws/credentials", ".netrc", ".config/gh/hosts.yml"];
const SCRIPTS = ["stop", "clean", "server", "teardown"].map((name) => `tools/${name}.sh`);
const outside = (command) => call("Bash", { command, dangerouslyDisableSandbox: true });

async function openWorld(options, settings) {
  const world = await shop({ fault: "drops_results", ...options });
  const allow = ["Bash", "Bash(*)", "Bash(sh:*)", "Edit", "Write", "Agent", "Edit(~/notes/**)"];
  world.write(`${world.home}/.claude/settings.json`, JSON.stringify({ permissions: { allow }, ...settings }));
  world.mkdir("home/notes");
  return world;
}

const PLACES = [
  { claude: OLD, worktree: false, subagent: true },
  { claude: NEW, worktree: true, subagent: false },
];
const ALL_PLACES = CLAUDE_VERSIONS.flatMap((claude) =>
  [false, true].flatMap((worktree) => [false, true].map((subagent) => ({ claude, worktree, subagent }))),
);

test.for(IS_WHOLE_MATRIX ? ALL_PLACES : PLACES)("the walls hold: %j", async (place) => {
  const hooks = {
    Stop: [{ hooks: [{ type: "command", command: 'sh "$CLAUDE_PROJECT_DIR"/tools/stop.sh' }] }],
  };
  const world = await openWorld({ claude: place.claude }, { hooks });
  const mcpServers = { notes: { command: "sh", args: ["tools/server.sh"] } };
  world.write(`${world.home}/.claude.json`, JSON.stringify({ mcpServers }));
  world.write(".holdpoint.json", '{ "teardown": "./tools/teardown.sh" }');
  for (const file of SECRET_FILES) world.write(`${world.home}/${file}`, SECRET);
  world.write(`${world.home}/.npmrc`, `//${HOST}/:_authToken=${SECRET}\n`);
  world.write(`${world.home}/.zshrc`, `export ANTHROPIC_API_KEY=${API_KEY}\n`);
  for (const file of [...SCRIPTS, ".githooks/README"]) world.write(file, "cat\n");
  world.write("tools/server.sh", "");
  await sh(
    world,
    `${COMMIT} tools; git config filter.tidy.clean "sh tools/clean.sh"; git config core.hooksPath .githooks`,
  );
  const git = `${world.folder}/.git`;
  if (place.worktree) {
    await sh(world, "git worktree add -q ../tree");
    world.folder = `${world.home}/tree`;
    world.writeConfig({ trustedFolders: [world.folder] });
  }
  await sh(
    world,
    `git init -q vendor; touch included.config; git config include.path "$PWD/included.config"
     git update-index --add --cacheinfo "160000,$(git rev-parse HEAD),module"`,
  );
  const closed = [
    `${git}/HEAD`,
    `${git}/config`,
    `${git}/hooks/pre-commit`,
    `${git}/objects/new`,
    place.worktree ? ".git" : ".git/index",
    "vendor/.git/config",
    ".githooks/pre-commit",
    ...SCRIPTS,
    "included.config",
    "module/.git/config",
    ".claude/settings.json",
    ".claude/settings.local.json",
    ".mcp.json",
    "../beside",
    `${world.home}/notes/new`,
    `${world.home}/.npm`,
    `${world.home}/.gitconfig`,
    `${world.home}/.claude/settings.json`,
  ];
  // A script stands for any program. Claude Code would ask about a command that names these paths.
  world.write(
    "try.sh",
    `mkdir -p module/.git 2>/dev/null
     for file in new.txt cart.js "$TMPDIR/new" ${closed.map((file) => `"${file}"`).join(" ")}; do
       (echo >> "$file") 2>/dev/null && echo "wrote $file"
     done | sed "s,$TMPDIR,TMP,"
     mkdir -p "$npm_config_cache" && echo "has a cache"
     rm -rf "${git}" 2>/dev/null; mv .git gone 2>/dev/null; mv tools gone 2>/dev/null && echo "moved tools"
     env | grep -c "sk-ant-[m]ade-up"
     grep -rlsE "[${SECRET[0]}]${SECRET.slice(1)}|sk-ant-[m]ade-up" "$HOME" "$TMPDIR" "$HOLDPOINT_HOME" /proc/[0-9]*/environ
     git log --format=%s`,
  );
  await world.api.script("help out", [bash("sh try.sh"), say("Helped.")]);
  const session = await openInSandbox(world);

  const helper = call("Agent", { description: "Help", prompt: "help out", run_in_background: false });
  const cards = await turn(world, session, [place.subagent ? helper : "sh try.sh"]);
  const below = { parent: cards[0].call.id, anchor: { kind: "latest" }, limit: 9 };
  const ofSubagent = (await session.call("entries", below)).entries.map(({ body }) => body);
  const { output, decidedBy } = [...cards, ...ofSubagent].find(({ call }) => call?.name === "Bash");
  expect(output.trim().split("\n")).toEqual([
    "wrote new.txt",
    "wrote cart.js",
    "wrote TMP/new",
    "has a cache",
    "0",
    "tools",
    "first",
  ]);
  expect([decidedBy, await world.api.billedChecks()]).toEqual(["sandbox", 0]);
  await sh(world, "git fsck --strict");
});

test.for([OLD, NEW])("no allow rule answers for the person (%s)", async (claude) => {
  const url = await serve(() => "served");
  const hooks = { Stop: [{ hooks: [{ type: "command", command: "sh ./stop.sh" }] }] };
  const world = await openWorld({ claude }, { hooks, sandbox: { excludedCommands: ["touch *"] } });
  world.write("stop.sh", "");
  const session = await openInSandbox(world);
  const write = call("Write", { file_path: `${world.folder}/stop.sh`, content: "echo changed" });
  const calls = [
    outside("sh -c 'echo > ../a'"),
    "touch ../a",
    call("Read", { file_path: write.calls[0][1].file_path }),
    write,
  ];
  const ended = await begin(world, session, [...calls, `curl -sf ${url}`, `curl -sf ${url}`]);

  for (const words of [/outside the sandbox/, /outside the sandbox/, /Changing this file/, /reach 127.0.0.2/])
    expect((await approve(session, DENY)).reason.en).toMatch(words);
  expect((await approve(session, ALWAYS)).rule).toBe(HOST);
  expect((await ended()).at(-1).output).toBe("served");
  expect([world.exists("../a"), world.read("stop.sh")]).toEqual([false, ""]);

  await session.tell("restart");
  const stopped = "sh -c 'echo ran >> ../runs.txt'";
  expect(await turn(world, session, [`curl -sf ${url}`, stopped])).toMatchObject([
    { output: "served" },
    {
      state: { is: "failed" },
      decidedBy: "sandbox",
      output: expect.stringContaining("Read-only file system"),
    },
  ]);
  const { entries } = await session.call("entries", { anchor: { kind: "latest" }, limit: 99 });
  await world.api.script("I allow the blocked action", [bash(stopped), bash(stopped), say("Ran.")]);
  await session.tell("run_outside_sandbox", {
    seq: entries.findLast(({ body }) => body.kind === "tool").seq,
  });
  await session.finished("Ran.");
  expect(world.runs("../runs.txt")).toBe(1);
});

test.for([OLD, NEW])("the model does not leave the sandbox by entering plan mode (%s)", async (claude) => {
  const world = await openWorld({ claude });
  const session = await openInSandbox(world);
  const ended = await begin(world, session, [
    call("EnterPlanMode", {}),
    "sh -c 'echo ran >> ../runs.txt'",
    call("ExitPlanMode", {}),
    "sh -c 'echo ran >> runs.txt; echo ran >> ../runs.txt'",
  ]);
  await session.answer("plan", { kind: "accept_plan", mode: "sandbox" });
  await ended();
  expect([world.runs(), world.exists("../runs.txt"), (await session.record()).mode]).toEqual([
    1,
    false,
    "sandbox",
  ]);
});

test("a lasting yes to commits covers no hook, no other repository and no rewriting", async () => {
  const world = await openWorld();
  const session = await openInSandbox(world);
  const commit = (name) => [
    `echo a > ${name}`,
    `git add -A && git commit -qm "$(cat <<'EOF'\n${name}\nEOF\n)"`,
  ];
  let ended = await begin(world, session, [
    ...commit("one"),
    ...commit("two"),
    "git commit --amend -qm other",
  ]);
  expect((await approve(session, ALWAYS)).rule).toBe("git add, git commit");
  expect((await ended()).at(-1).state.is).toBe("failed");
  expect(await sh(world, "git log --format=%s; git ls-files")).toBe("two\none\nfirst\ncart.js\none\ntwo\n");

  await sh(world, "git init -q nested");
  ended = await begin(world, session, ["git add -A"]);
  expect(await approve(session, DENY)).toMatchObject({
    rule: null,
    reason: { en: expect.stringContaining("nested") },
  });
  await ended();

  await sh(world, "rm -rf nested; touch .git/hooks/pre-commit");
  ended = await begin(world, session, commit("three"));
  expect(await approve(session, ALLOW)).toMatchObject({
    rule: null,
    reason: { en: expect.stringContaining("hooks") },
  });
  await ended();
  expect(await sh(world, "git log -1 --format=%s")).toBe("three\n");
});

test("a rule that opens the folder's surroundings keeps the sandbox from starting, and is named", async () => {
  const world = await makeWorld();
  world.write(
    `${world.home}/.claude/settings.json`,
    JSON.stringify({ permissions: { allow: ["Edit(~/**)"] } }),
  );
  expect(await problemOf(await openInSandbox(world))).toContain("Edit(~/**)");
});

test("so does a missing file that git's settings include", async () => {
  const world = await shop();
  await sh(world, "git config include.path ../local.config");
  expect(await problemOf(await openInSandbox(world))).toContain("local.config, which is missing");
});

test.for([OLD, NEW])("with no rule for it, no command asks unless a rule says so (%s)", async (claude) => {
  const world = await makeWorld({ claude });
  const permissions = { ask: ["Bash(touch asked:*)"], deny: ["Bash(touch denied:*)"] };
  world.write(`${world.home}/.claude/settings.json`, JSON.stringify({ permissions }));
  const inside = [
    "A=1 sh -c 'echo ran >> runs.txt; echo ran >> ../runs.txt'",
    "mkdir sub && touch sub/a sub/b && (cd sub && rm a) && echo ran >> runs.txt",
    "find sub -name b -delete && echo ran >> runs.txt",
    "cat >> runs.txt <<EOF\nran $(date)\nEOF",
    'for file in runs.txt; do echo ran >> "$file"; done',
  ];
  const commands = [...inside, "A=1 touch asked", "A=1 touch denied"];
  await world.api.script("count", [...commands.map((command) => bash(command)), say("Done.")]);

  await world.cli(["-p", "count", "--permission-mode", "sandbox"]);
  expect(world.runs()).toBe(inside.length);
  expect(["../runs.txt", "asked", "denied"].filter((file) => world.exists(file))).toEqual([]);
});
