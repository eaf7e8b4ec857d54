import { expect, test } from "vitest";
import { COMPOSER, inTerminal, makeWorld, say } from "../support/index.js";

const FIELD = { role: "searchbox" };
const HIT = { css: ".search-hit" };

test("search finds any session as text, and opens it at the match", async () => {
  const world = await makeWorld();
  const filler = Array.from({ length: 80 }, (_, line) => `Line ${line}.`).join("\n\n");
  await world.api.script("invoices", [say("The Übergröße check is in <img src=x> billing/tax.rs.")]);
  await world.api.script("at length", [say(filler)]);
  await world.api.script("shipping", [say("Parcels in übergröße cost extra.")]);
  const id = await inTerminal(world, "Why are the invoices wrong?");
  await inTerminal(world, "Explain at length", { resume: id });
  const app = await world.open();
  await app.send("What about shipping?");
  await app.find("cost extra");

  await app.press("ctrl+shift+f");
  await app.focused(FIELD);
  await app.fill(FIELD, "ÜBERGR");
  await app.find("2 sessions");
  await app.find({ css: ".search-hit mark", text: "Übergröße" });
  await app.find({ ...HIT, text: "<img src=x>" });
  expect(await app.axe()).toEqual([]);

  await app.fill(FIELD, 'übergröße "(nowhere');
  await app.find("No session holds all of these words");

  await app.fill(FIELD, "billing/tax.rs");
  await app.find({ role: "status", text: "1 session" });
  await app.press("Down");
  await app.focused(HIT);
  await app.press("Enter");
  await app.gone(FIELD);
  const inView = (match) => {
    const { top, bottom } = match.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
  };
  await expect.poll(async () => app.run(inView, await app.find("billing/tax.rs"))).toBe(true);

  await app.press("ctrl+shift+f");
  expect(await app.text(FIELD)).toBe("billing/tax.rs");
});

test("a session goes from the terminal to the window and back, and no turn shows twice", async () => {
  const world = await makeWorld({ folder: "it's my shöp.v2-new" });
  for (const turn of ["one", "two", "three"])
    await world.api.script(`Turn ${turn}`, [say(`Answer ${turn}.`)]);
  const app = await world.open([]);

  const session = await inTerminal(world, "Turn one");
  await app.click("Turn one");
  await app.find("Answer one.");
  await app.find(COMPOSER);
  await app.send("Turn two");
  await app.find("Answer two.");
  expect(await world.api.requests({ marker: "Turn two", contains: "Answer one." })).toHaveLength(1);

  const command = await app.call("terminal_command", { session });
  const run = await world.exec("/bin/sh", ["-c", `${command} -p 'Turn three'`], { cwd: world.root });
  expect(run.stdout).toBe("Answer three.\n");
  await app.find("Answer three.");

  const { entries } = await app.call("entries", { session, anchor: { kind: "latest" }, limit: 99 });
  const said = entries.filter(({ body }) => body.kind !== "note").map(({ body }) => body.text);
  expect(said).toEqual(["one", "two", "three"].flatMap((turn) => [`Turn ${turn}`, `Answer ${turn}.`]));
});
