// The manual's examples, run as they are written.

import { copyFileSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { bash, ROOT, say } from "../support/index.js";
import { holdpoint, pinnedSdk } from "../support/paths.js";
import { shop, spy } from "../support/repository.js";
import { CHECKED } from "../support/targets.js";

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const PAGES = ["README.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)].filter((path) =>
  path.endsWith(".md"),
);

const blocks = (languages) =>
  PAGES.flatMap((page) =>
    [...read(page).matchAll(/^ *```(\w+)\n([^]*?)^ *```/gm)]
      .filter(([, language]) => languages.includes(language))
      .map(([, , code]) => ({ page, code, first: code.trim().split("\n")[0] })),
  );

/** A machine as the pages assume it. The window only notes what it was asked for. */
async function machine() {
  const world = await shop({ folder: "work/shop", env: { GATEWAY_TOKEN: "made-up" } });
  world.writeConfig({ profiles: { work: { baseUrl: world.api.url, apiKeyHelper: "echo made-up" } } });
  for (const marker of ["Run the tests", "Fix the tests"])
    await world.api.script(marker, [bash(CHECKED), say("Fixed.")]);
  spy(world, "holdpoint-window");
  copyFileSync(holdpoint(), `${world.root}/bin/holdpoint`);
  return world;
}

const commands = blocks(["sh", "cron"]).filter(({ code }) => /(^|[\s(])holdpoint [-~a-z]/m.test(code));

test.for(commands)("$page: $first", async ({ code }) => {
  const world = await machine();
  const script = code.replaceAll("https://llm.example.com", world.api.url).replace(/^[\d* ]{10}/m, "");
  const { code: status, stderr } = await world.exec("bash", ["-e", "-o", "pipefail", "-c", script]);
  expect(status, stderr).toBe(0);
  // Only the evaluation is there to make classifier requests.
  expect((await world.api.billedChecks()) > 0).toBe(code.includes("classifier eval"));
});

test("the Agent SDK's example runs a turn", async () => {
  const world = await machine();
  const [{ code }] = blocks(["js"]).filter(({ code }) => code.includes("claude-agent-sdk"));
  await world.exec("ln", ["-s", pinnedSdk(), "node_modules"]);
  const { stdout, stderr } = await world.exec(process.execPath, [world.write("example.mjs", code)]);
  expect([stdout, world.runs()], stderr).toEqual(["Fixed.\n", 1]);
});

test.for(blocks(["json", "jsonc"]).filter(({ code }) => !code.includes("modelCost")))(
  "$page: its config is taken",
  async ({ code }) => {
    const world = await machine();
    world.writeConfig(code);
    const { stdout } = await world.cli(["serve", "--stdio"], {
      stdin: '{"id":1,"name":"snapshot","input":{}}\n',
    });
    expect(JSON.parse(/^{"id":1.*/m.exec(stdout)[0]).output.problems).toEqual([]);
  },
);

test("each make target that a page names exists, and each link leads somewhere", () => {
  const anchor = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  const anchors = (page) => [...read(page).matchAll(/^#+ (.*)/gm)].map(([, heading]) => anchor(heading));
  for (const page of PAGES) {
    for (const [, target] of read(page).matchAll(/(?:^|`)make (?!deploy)([\w-]+)/gm))
      expect(read("Makefile"), page).toContain(`\n${target}:`);
    for (const [, file, place] of read(page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)) {
      const linked = file ? join(dirname(page), file) : page;
      expect(existsSync(join(ROOT, linked)), `${page}: ${file}`).toBe(true);
      if (place) expect(anchors(linked), page).toContain(place);
    }
  }
});
