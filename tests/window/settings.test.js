import { expect, test } from "vitest";
import { bash, makeWorld, say } from "../support/index.js";
import { button, choose, DIALOG, openSettings, submit } from "../support/settings.js";

const SERVER = "CLAUDE_CODE_AUTO_MODE_SERVER";
const CHECKED = bash("sh -c 'echo ran >> runs.txt'");

/** Goes back to the session, and gives the request that its next turn begins with. */
async function turn(app, marker, api = app.world.api) {
  await api.script(marker, [CHECKED, say(`Finished ${marker}.`)]);
  if ((await app.all({ css: ".settings" })).length > 0) await app.click(button("Back"));
  await app.send(`Do ${marker}`);
  await app.find(`Finished ${marker}.`);
  return api.waitFor({ marker });
}

test("changed variables reach the API, and a running session is offered a restart", async () => {
  const world = await makeWorld();
  const app = await world.open();
  await openSettings(app, "Variables");
  await app.click(button("Add variable"));
  await app.fill({ name: "Name", within: DIALOG }, "ANTHROPIC_CUSTOM_HEADERS");
  await app.find("Extra headers for each request");
  expect(await app.axe()).toEqual([]);
  await submit(app, { Value: "x-team: shop" });
  await app.gone(DIALOG);
  const first = await turn(app, "first");
  expect(first.headers["x-team"]).toBe("shop");
  expect(first.body.safeguards).toBeDefined();

  await openSettings(app, "Variables");
  await app.click({ role: "radio", name: "Never ask" });
  await app.click(button("Remove: ANTHROPIC_CUSTOM_HEADERS"));
  await app.click(button("Remove", DIALOG));
  await app.gone(DIALOG);
  await app.find("This running session still has the old values");
  expect(await app.axe()).toEqual([]);
  await app.click(button("Restart: Do first"));
  await app.gone("still has the old values");
  expect(world.config().env).toEqual({ [SERVER]: "0" });

  const second = await turn(app, "second");
  expect([second.headers["x-team"], second.body.safeguards]).toEqual([undefined, undefined]);
  expect([world.runs(), await world.api.billedChecks()]).toEqual([2, 1]);
});

test("after an acknowledgement is revoked the notice returns", async () => {
  const world = await makeWorld({ fault: "drops_results" });
  world.writeConfig({ acknowledgements: { [world.api.gateway]: new Date(Date.now() - 5_400_000) } });
  const app = await world.open();
  await turn(app, "first");

  await openSettings(app, "Gateways");
  await app.find(/22 hr.* left/);
  await app.click(button(`Revoke: ${world.api.gateway}`));
  await app.find("A gateway appears here");
  expect(world.config().acknowledgements).toEqual({});

  await world.cli([world.folder]);
  await world.api.script("second", [CHECKED]);
  await app.send("Do second");
  await app.find(button("Approve each action myself"));
  expect([world.runs(), await world.api.billedChecks()]).toEqual([1, 1]);
});

test("a profile made in the window takes a session to its gateway, and the folder remembers it", async () => {
  const world = await makeWorld();
  const company = await world.startApi("healthy");
  world.write("../.bash_profile", "echo Welcome; export API_TIMEOUT_MS=123456");
  world.write(".claude/settings.json", JSON.stringify({ env: { ANTHROPIC_BASE_URL: world.api.url } }));
  const app = await world.open();
  await app.find("env.ANTHROPIC_BASE_URL");
  await app.click(button("Accept these settings"));
  await openSettings(app, "Gateways");
  await app.click(button("Add profile"));
  await choose(app, "Credential", "Command");
  await app.click(button("Add header"));
  const fields = {
    Name: "Wrok",
    Command: "echo short-lived",
    "Header name": "x-team",
    "Header value": "shop",
  };
  await submit(app, { ...fields, "Base URL": "llm.example.com" });
  await app.find("is not a web address");
  expect(await app.axe()).toEqual([]);
  await submit(app, { "Base URL": `${company.url}/` });
  await app.gone(DIALOG);
  await app.find(company.gateway);
  expect(await app.axe()).toEqual([]);

  await app.click(button("Back"));
  await choose(app, "Gateway profile", "Wrok");
  const { headers } = await turn(app, "first", company);
  expect(headers).toMatchObject({ "x-api-key": "short-lived", "x-team": "shop" });

  await openSettings(app, "Gateways");
  await app.click(button("Edit: Wrok"));
  await submit(app, { Name: "Work" });
  await app.gone(DIALOG);
  await openSettings(app, "Effective values");
  await app.find(`Requests go through ${company.gateway}`);
  await app.find("123456 from the shell");
  expect(await app.text({ css: ".settings-effective", text: "ANTHROPIC_BASE_URL" })).toMatch(
    /from the profile “Work”\s+overrides .* from .*settings\.json\s+overrides .* from the shell/,
  );
  expect(await app.axe()).toEqual([]);
  await turn(app, "second", company);
  expect(world.config().folderProfiles).toEqual({ [world.folder]: "Work" });
  expect(await world.api.requests()).toEqual([]);
});

test("pasted lines become variables, and the betas switch gets its warning", async () => {
  const world = await makeWorld();
  const app = await world.open([]);
  const field = { css: "dialog textarea" };
  await openSettings(app, "Variables");
  await app.click(button("Paste variables"));
  await app.fill(field, "A=1\nplease");
  await app.find("Line 2 does not set a variable");
  await app.fill(field, 'export CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS="1"\nNOTE=<b>text</b>');
  await app.find("NOTE=<b>text</b>");
  expect(await app.axe()).toEqual([]);
  await submit(app);
  await app.find("Server checks are off all the same");
  await app.click(button("Ask the server anyway"));
  await app.find("is outweighed by");
  expect(world.config().env).toEqual({
    CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS: "1",
    NOTE: "<b>text</b>",
    [SERVER]: "1",
  });
});

test("outside edits appear at once, a broken file is named, and comments survive", async () => {
  const world = await makeWorld();
  const app = await world.open([]);
  await openSettings(app, "General");
  await app.find("Version 2.1.358");
  expect(await app.axe()).toEqual([]);

  const broken = '{\n  "theme": dark\n}';
  world.writeConfig(broken);
  await app.find({ text: "line 2, column 12", within: { css: ".settings" } });
  await choose(app, "Theme", "Dark");
  await app.find({ text: "left alone", within: { css: ".toasts" } });
  expect(world.read(world.configPath)).toBe(broken);

  world.writeConfig('{\n  // mine\n  "claudePath": "~/none",\n  "trustedFolders": ["~/shop/"],\n}');
  await app.find(`There is no Claude Code at ${world.home}/none`);
  await app.fill({ name: "Path to Claude Code" }, world.claude);
  await app.press("Enter");
  await app.find("Version 2.1.358");
  await app.click(button(`Revoke: ${world.folder}`));
  await app.find("Holdpoint asks before the first session");
  await choose(app, "Theme", "Dark");
  await app.find({ css: ":root[data-theme=dark] .settings" });
  await choose(app, "Language", "Deutsch");
  await app.find({ role: "heading", name: "Einstellungen" });
  expect(await app.axe()).toEqual([]);
  expect(world.read(world.configPath)).toContain("// mine");
});
