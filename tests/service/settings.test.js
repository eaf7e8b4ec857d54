// What the calls behind the settings page do to the config, and to the next request.

import { expect, test } from "vitest";
import { bash, Client, HostedSession, makeWorld, say } from "../support/index.js";
import { CHECKED } from "../support/targets.js";

const SERVER = "CLAUDE_CODE_AUTO_MODE_SERVER";
const save = (client, set, remove = []) =>
  client.call("save_variables", { profile: null, set, remove, keep: "keyring" });
const change = (client, kind, fields) => client.call("change_setting", { change: { kind, ...fields } });

async function turn(world, session, marker) {
  await world.api.script(marker, [bash(CHECKED), say(`Finished ${marker}.`)]);
  await session.send(`Do ${marker}`);
  await session.finished(`Finished ${marker}.`);
  return world.api.waitFor({ marker });
}

test("changed variables reach the API once a stale session has restarted", async () => {
  const world = await makeWorld();
  const session = await HostedSession.open(world);
  const { client } = session;
  await save(client, [
    { name: "ANTHROPIC_CUSTOM_HEADERS", value: { kind: "plain", text: "x-team: shop", sensitive: false } },
  ]);
  const first = await turn(world, session, "first");
  expect(first.headers["x-team"]).toBe("shop");
  expect(first.body.safeguards).toBeDefined();

  await change(client, "server_checks", { ask: false });
  await save(client, [], ["ANTHROPIC_CUSTOM_HEADERS"]);
  await expect.poll(() => session.live()).toMatchObject({ staleSettings: true });
  await session.tell("restart");
  await expect.poll(() => session.live()).toMatchObject({ staleSettings: false });
  expect(world.config().env).toEqual({ [SERVER]: "0" });

  const second = await turn(world, session, "second");
  expect([second.headers["x-team"], second.body.safeguards]).toEqual([undefined, undefined]);
  expect([world.runs(), await world.api.billedChecks()]).toEqual([2, 1]);
});

test("after an acknowledgement is revoked the notice returns", async () => {
  const world = await makeWorld({ fault: "drops_results" });
  const { gateway } = world.api;
  world.writeConfig({ acknowledgements: { [gateway]: new Date(Date.now() - 5_400_000) } });
  const first = await HostedSession.open(world);
  await turn(world, first, "first");
  const [{ until }] = (await first.client.call("settings_view")).acknowledgements;
  expect(Math.floor((Date.parse(until) - Date.now()) / 3_600_000)).toBe(22);

  await change(first.client, "revoke", { gateway });
  expect(world.config().acknowledgements).toEqual({});
  const second = await HostedSession.open(world, first.client);
  await second.send("Do first again");
  await second.ask("notice");
  expect([world.runs(), await world.api.billedChecks()]).toEqual([1, 1]);
});

test("the built-in classifier's options are tidied, and reach the next check", async () => {
  const world = await makeWorld({ env: { [SERVER]: "0" } });
  const session = await HostedSession.open(world);
  await session.call("choose_built_in");
  const options = {
    model: " small-model ",
    trustedHosts: ["git.example.com", "npm.example.com", ""],
    rules: ["Never deploy.", "", ""],
  };
  await session.client.call("set_built_in_options", { options });
  expect(world.config().fallbackClassifier).toBe("built-in");
  expect(world.config().builtInClassifier).toEqual({
    model: "small-model",
    trustedHosts: ["git.example.com", "npm.example.com"],
    rules: ["Never deploy."],
  });

  await world.api.script("tidy", [bash(CHECKED)]);
  await session.send("Please tidy");
  const { body } = await world.api.waitFor({ kind: "built_in", contains: "Never deploy." });
  expect(body.model).toBe("small-model");
});

test("pasted lines become variables, and asking the server outweighs the betas switch", async () => {
  const world = await makeWorld();
  const client = new Client(world);
  await expect(client.call("parse_variables", { text: "A=1\nplease" })).rejects.toThrow(
    "Line 2 does not set a variable",
  );
  const text = 'export CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS="1"\nNOTE=<b>text</b>';
  await save(client, await client.call("parse_variables", { text }));
  expect(await client.call("server_checks")).toMatchObject({
    betas: expect.any(Object),
    never: null,
    insists: false,
  });

  await change(client, "server_checks", { ask: true });
  expect(await client.call("server_checks")).toMatchObject({ insists: true });
  expect(world.config().env).toEqual({
    CLAUDE_CODE_DISABLE_EXPERIMENTAL_BETAS: "1",
    NOTE: "<b>text</b>",
    [SERVER]: "1",
  });
});

test("an outside edit is announced, a broken file is named and left alone, and comments survive", async () => {
  const world = await makeWorld();
  const events = [];
  const client = new Client(world, { onEvent: ({ kind }) => events.push(kind) });
  const problems = async () => JSON.stringify((await client.call("snapshot")).problems);
  expect(await client.call("installed_claude")).toMatchObject({ version: "2.1.358" });

  const broken = '{\n  "theme": dark\n}';
  world.writeConfig(broken);
  await expect.poll(() => events).toContain("settings_changed");
  await expect(client.call("settings_view")).rejects.toThrow("line 2, column 12");
  expect(await problems()).toContain("config.json");
  await expect(change(client, "theme", { value: "dark" })).rejects.toThrow("left alone");
  expect(world.read(world.configPath)).toBe(broken);

  world.writeConfig('{\n  // mine\n  "claudePath": "~/none",\n  "trustedFolders": ["~/shop/"],\n}');
  await expect.poll(problems).not.toContain("config.json");
  await expect(client.call("installed_claude")).rejects.toThrow(
    `There is no Claude Code at ${world.home}/none`,
  );
  await change(client, "claude_path", { path: world.claude });
  expect(await client.call("installed_claude")).toMatchObject({ version: "2.1.358" });
  await change(client, "distrust", { folder: world.folder });
  await change(client, "theme", { value: "dark" });
  await change(client, "language", { value: "de" });
  expect(await client.call("settings_view")).toMatchObject({
    trustedFolders: [],
    theme: "dark",
    language: "de",
  });
  expect(world.read(world.configPath)).toContain("// mine");
});

test("editing a profile keeps a change that was made in the file meanwhile", async () => {
  const world = await makeWorld({ config: { profiles: { work: { baseUrl: "https://old.example.com" } } } });
  const client = new Client(world);
  const [{ form }] = (await client.call("settings_view")).profiles;
  world.writeConfig({ profiles: { work: { baseUrl: world.api.url } } });
  await client.call("edit_profile", { shown: form, form: { ...form, model: "opus" }, keep: "keyring" });
  expect(world.config().profiles.work).toMatchObject({ baseUrl: world.api.url, model: "opus" });
});
