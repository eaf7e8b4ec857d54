// A day of 60 actions in a Node, a Python and a Rust project, with the real tools and a package server on loopback.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { expect, test } from "vitest";
import { call, Client, HostedSession, makeWorld, until } from "../support/index.js";
import { COMMIT, sh } from "../support/repository.js";
import { ALWAYS, begin, serve } from "../support/sandbox.js";

const WHEEL = "tax-1.0-py3-none-any.whl";
const manifest = (name) => `[package]\nname = "${name}"\nversion = "1.0.0"\nedition = "2021"\n`;

/** Publishes a package named `tax` for each of the three tools. */
async function startRegistry(world) {
  const files = {
    "package/package.json": '{ "name": "tax", "version": "1.0.0" }',
    "package/index.js": "exports.rate = 19;",
    "tax.py": "rate = 19",
    "tax-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: tax\nVersion: 1.0\n",
    "tax-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "tax-1.0.dist-info/RECORD": "",
    "tax-1.0.0/Cargo.toml": manifest("tax"),
    "tax-1.0.0/src/lib.rs": "pub const RATE: u32 = 19;",
  };
  const folder = world.mkdir("registry");
  for (const [name, text] of Object.entries(files)) world.write(`${folder}/${name}`, text);
  await sh(
    world,
    `cd ${folder}; tar czf npm package; tar czf crate tax-1.0.0; python3 -m zipfile -c wheel tax.py tax-1.0.dist-info`,
  );
  const [npm, crate, wheel] = ["npm", "crate", "wheel"].map((name) => readFileSync(`${folder}/${name}`));
  const cksum = createHash("sha256").update(crate).digest("hex");
  const url = await serve((path) => pages[path]);
  const version = { name: "tax", version: "1.0.0", dist: { tarball: `${url}/tax.tgz` } };
  const pages = {
    "/tax": JSON.stringify({ name: "tax", "dist-tags": { latest: "1.0.0" }, versions: { "1.0.0": version } }),
    "/tax.tgz": npm,
    "/simple/tax/": `<a href="/${WHEEL}">${WHEEL}</a>`,
    [`/${WHEEL}`]: wheel,
    "/index/config.json": JSON.stringify({ dl: `${url}/crates` }),
    "/index/3/t/tax": JSON.stringify({ name: "tax", vers: "1.0.0", deps: [], features: {}, cksum }),
    "/crates/tax/1.0.0/download": crate,
  };
  world.write(`${world.home}/.npmrc`, `registry=${url}\naudit=false\nupdate-notifier=false\n`);
  world.write(
    `${world.home}/.config/pip/pip.conf`,
    `[global]\nindex-url = ${url}/simple\ndisable-pip-version-check = true\n`,
  );
  world.write(
    `${world.home}/.cargo/config.toml`,
    `[source.crates-io]\nreplace-with = "own"\n[source.own]\nregistry = "sparse+${url}/index/"\n`,
  );
}

const PROJECTS = {
  node: {
    files: {
      "package.json": '{ "scripts": { "build": "mkdir -p out && cp *.js out", "test": "node --test" } }',
    },
    install: "npm install tax",
    source: (step) => [`step${step}.test.js`, 'require("node:assert").equal(require("tax").rate, 19);'],
    build: "npm run build",
    test: "npm test",
  },
  python: {
    files: { "requirements.txt": "tax\n" },
    install: "/usr/bin/python3 -m pip install --target out -r requirements.txt",
    source: (step) => [
      `test_${step}.py`,
      "import tax, unittest\nclass Rate(unittest.TestCase):\n  def test(self): assert tax.rate == 19\n",
    ],
    build: "python3 -m compileall -q .",
    test: "PYTHONPATH=out python3 -m unittest",
  },
  rust: {
    files: { "Cargo.toml": manifest("shop"), "src/lib.rs": "" },
    install: "cargo add tax && cargo fetch",
    source: (step) => ["src/lib.rs", `#[test] fn step${step}() { assert_eq!(tax::RATE, 19); }`],
    build: "cargo build",
    test: "cargo test --lib",
  },
};

test("a day in the sandbox bills no check and asks six questions", { timeout: 600_000 }, async () => {
  const env = {
    PATH: `/usr/bin:/bin:${process.env.PATH}`,
    RUSTUP_HOME: process.env.RUSTUP_HOME ?? `${homedir()}/.rustup`,
  };
  const world = await makeWorld({ fault: "drops_results", env });
  world.write(`${world.home}/.gitconfig`, "[user]\nname = Test\nemail = test@example.com\n");
  await startRegistry(world);
  const [client, questions, cards] = [new Client(world), [], []];

  for (const [name, project] of Object.entries(PROJECTS)) {
    world.folder = world.mkdir(`home/${name}`);
    world.writeConfig({ trustedFolders: [world.folder] });
    const files = { ".gitignore": "node_modules\nout\ntarget\n__pycache__\n", ...project.files };
    for (const [file, text] of Object.entries(files)) world.write(file, text);
    await sh(world, `git init -q; ${COMMIT} first`);
    const steps = [1, 2, 3].flatMap((step) => {
      const [file, content] = project.source(step);
      const write = call("Write", { file_path: `${world.folder}/${file}`, content });
      return [
        write,
        project.build,
        project.test,
        "git diff --stat",
        "git add -A",
        `git commit -m "Step ${step}"`,
      ];
    });
    const session = await HostedSession.open(world, client);
    const read = call("Read", { file_path: `${world.folder}/${Object.keys(project.files).at(-1)}` });
    const ended = await begin(world, session, [read, project.install, ...steps]);
    await session.answer("notice", { kind: "sandbox", always: false });
    await until(async () => {
      for (const { id, about } of (await session.live()).asks) {
        questions.push(about.rule);
        await session.tell("answer", { ask: id, answer: ALWAYS });
      }
      return (await session.call("summary")).state === "idle";
    }, `the day in ${name}`);
    cards.push(...(await ended()));
    expect(cards.filter(({ state }) => state.is !== "done")).toEqual([]);
    expect(await sh(world, "git log --format=%s; git status --short")).toBe(
      "Step 3\nStep 2\nStep 1\nfirst\n",
    );
  }

  expect([cards.length, await world.api.billedChecks()]).toEqual([60, 0]);
  expect(questions).toEqual(Array(3).fill(["127.0.0.2", "git add, git commit"]).flat());
  expect(
    [".npm/_cacache", ".cache/pip", ".cargo/registry"].filter((cache) => world.exists(`../${cache}`)),
  ).toEqual([]);
});
