import { expect, test } from "vitest";
import { bash, makeWorld, say } from "../support/index.js";
import { button, choose, DIALOG, openSettings, submit } from "../support/settings.js";
import { MODEL } from "../support/targets.js";

const CHECKED = bash("sh -c 'echo ran >> runs.txt'");

/** Goes back to the session, and gives the request that its next turn begins with. */
async function turn(app, marker, api = app.world.api) {
  await api.script(marker, [CHECKED, say(`Finished ${marker}.`)]);
  if ((await app.all({ css: ".settings" })).length > 0) await app.click(button("Back"));
  await app.send(`Do ${marker}`);
  await app.find(`Finished ${marker}.`);
  return api.waitFor({ marker });
}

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
  await app.click(MODEL);
  await choose(app, "Gateway profile", "Wrok");
  await app.press("Esc");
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
