// The window says what is so, and stays up when a part of it fails.

import { expect, test } from "vitest";
import { call, COMPOSER, makeWorld, say } from "../support/index.js";
import { ask, button, MODE } from "../support/targets.js";

test("lists work where scrolling returns a promise, and a part that fails takes no other with it", async () => {
  const world = await makeWorld();
  const app = await world.open();
  await app.focused(COMPOSER);
  await app.run(() => void (Element.prototype.scrollIntoView = () => Promise.resolve()));
  await app.press("ctrl+k", "Down", "Down");
  await app.find({ role: "option", name: "Find in this session", selected: true });
  await app.press("Esc");
  await app.focused(COMPOSER);
  await app.type("/co");
  await app.find({ role: "option", name: "/compact" });
  await app.press("Down", "Down", "Esc");
  expect(await app.text(COMPOSER)).toBe("/co");

  await app.run(() => {
    Element.prototype.scrollIntoView = () => {
      throw new Error("no scrolling today");
    };
  });
  await app.press("ctrl+k");
  await app.find({ text: "no scrolling today", within: { css: ".toasts" } });
  await app.focused(COMPOSER);
  await app.type("m");
  await app.find({ text: "no scrolling today", within: { css: ".session-dock" } });
  await app.find(button("New session in shop"));
  await app.run(() => void (Element.prototype.scrollIntoView = () => undefined));
  await app.click(button("Try again"));
  expect(await app.text(COMPOSER)).toBe("/com");
});

test("a turn that fails out of view says so, and folders of one name are told apart", async () => {
  const world = await makeWorld();
  const other = world.mkdir("play/shop");
  world.writeConfig({ trustedFolders: [world.folder, other] });
  await world.api.script("report", [say("Never.", { fail: { status: 400, times: 99 } })]);
  const app = await world.open();
  await app.focused(COMPOSER);
  const [{ id: session }] = (await app.call("snapshot")).sessions;
  await world.cli([other]);
  await app.find({ css: ".session-folder", text: "play/shop" });

  await app.call("tell", { session, intent: { kind: "send", text: "Write the report", images: [] } });

  await app.find({ css: ".inbox", text: "Write the report Failed · home/shop" });
  await app.press("ctrl+j");
  await app.find("The last turn failed");
  await app.gone({ css: ".inbox" });
  await app.find({ css: "[data-standing=failed]" });

  await app.press("ctrl+n");
  await app.find({ role: "radio", name: "play/shop" });
  await app.find({ role: "radio", name: "home/shop" });
  expect(await app.all(button("Try it without an account"))).toEqual([]);
  expect(await app.axe()).toEqual([]);
  await app.click("See it in a rehearsal");
  await app.find(button("Try it without an account"));
});

test("“Always allow” on a Write says what it does, and only one dialog shows at a time", async () => {
  const world = await makeWorld();
  await world.api.script("write", [call("Write", { file_path: `${world.folder}/a.txt`, content: "a" })]);
  const app = await world.open();
  await app.select(MODE, "default");
  await app.send("Please write");
  await app.find({ ...ask("approval"), text: "lets Claude edit files without asking" });
  expect(await app.text(ask("approval"))).not.toContain("acceptEdits");

  const shown = { css: "dialog:not([data-covered])" };
  await app.click(button("Check this gateway"));
  await app.find(button("Start the check"));
  await app.close();
  await app.find(button("Keep working"));
  expect(await app.all(shown)).toHaveLength(1);
  await app.press("Esc");
  await app.find({ ...shown, text: "Start the check" });
  await app.press("Esc");
  await app.gone(shown);
  await app.find(ask("approval"));
});
