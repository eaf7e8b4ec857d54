import { expect, test } from "vitest";
import { API_KEY, bash, makeWorld } from "../support/index.js";

const DOCTOR = { role: "dialog", name: "Check this gateway" };
const NOTICE = { role: "alertdialog" };
const button = (name, within) => ({ role: "button", name, within });

async function holdAnAction(world) {
  await world.api.script("private words", [bash("sh -c 'echo ran >> runs.txt'")]);
  const app = await world.open();
  await app.send("private words");
  await app.find(NOTICE);
  return app;
}

test("from the notice to a report for the admin, with the action still held", async () => {
  const world = await makeWorld({ fault: "drops_results" });
  await world.api.setHeader("x-litellm-version", "1.95.0");
  await world.api.setHeader("x-litellm-call-id", "<img src=x>");
  await world.api.script("connection test", [bash("true", { pause: "probe" })]);
  const app = await holdAnAction(world);
  await app.click("Get free checks back");
  await app.click(button("Check this gateway", NOTICE));
  await app.find(`at most 4 small billed requests to ${world.api.gateway}`);
  await app.focused(button("Start the check"));
  expect(await world.api.requests({ marker: "connection test" })).toEqual([]);
  expect(await app.axe()).toEqual([]);

  await app.press("Enter");
  await app.find("Request 1 of at most 4");
  await world.api.release("probe");
  await app.find("The gateway drops the verdicts from replies");
  expect(await app.text({ css: ".doctor-arrow[data-state=broken]" })).toContain(
    "From the gateway to Holdpoint",
  );
  expect(await app.text(DOCTOR)).toMatch(/LiteLLM 1\.95\.0[^]*x-litellm-call-id: <img src=x>/);
  expect(await app.all({ css: "img", within: DOCTOR })).toEqual([]);
  expect(await app.axe()).toEqual([]);

  await app.click(button("Copy report for your admin"));
  await app.find("The report is on the clipboard");
  const report = await app.desktop.clipboard();
  expect(report).toMatch(/`results_dropped`[^]*## Fix[^]*no billed checks[^]*```sh\ncurl /);
  expect(report).not.toMatch(new RegExp(`${API_KEY}|private words`));

  await app.press("ctrl+c", "Esc");
  await app.gone(DOCTOR);
  await app.find(NOTICE);
  expect((await app.call("snapshot")).live[0].asks).toHaveLength(1);
  expect([world.runs(), await world.api.billedChecks()]).toEqual([0, 0]);
});
