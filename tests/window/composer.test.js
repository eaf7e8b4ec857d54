import { expect, test } from "vitest";
import { bash, COMPOSER, dropFiles, makeWorld, say } from "../support/index.js";
import { button, card, IDLE, MODEL, SERVER_ROW } from "../support/targets.js";

const draft = (app) => expect.poll(() => app.text(COMPOSER));

test("lines, input methods, history, commands, files, model and effort", async () => {
  const world = await makeWorld();
  world.write("docs/price list.md", "Apples cost 3.");
  await world.api.script("first", [say("Noted.")]);
  const app = await world.open();
  await app.focused(COMPOSER);
  await app.find({ ...MODEL, text: /^(Opus|Sonnet) \d/ });

  await app.type("first");
  await app.press("shift+Enter");
  await app.type("second");
  // GTK's own input method: a character by its number, which Enter ends.
  await app.desktop.xdotool("key", "ctrl+shift+u", "e", "4", "Return");
  await draft(app).toBe("first\nsecondä");
  await app.press("Enter");
  await app.find("Noted.");
  await app.find(IDLE);
  expect(await app.all({ css: ".user-message" })).toHaveLength(1);

  await app.press("Up");
  await draft(app).toBe("first\nsecondä");
  await app.press("Down");
  await draft(app).toBe("");
  await app.press("ctrl+r");
  await app.find({ role: "option", name: "second" });
  await app.press("Enter");
  await draft(app).toBe("first\nsecondä");
  await app.fill(COMPOSER, "");

  await app.showStatus();
  await app.press("ctrl+i");
  await app.gone(SERVER_ROW);
  await app.type("/");
  await app.find({ role: "option", name: "/compact" });
  expect(await app.axe()).toEqual([]);
  await app.type("status");
  await app.press("Enter");
  await app.find(SERVER_ROW);
  await draft(app).toBe("");

  await app.send("/model");
  await app.click({ role: "radio", name: /^Sonnet [\d.]+$/ });
  await app.find({ ...MODEL, text: "Sonnet" });
  await app.select({ role: "combobox", name: "Effort" }, "low");
  await app.click(MODEL);
  await app.focused(COMPOSER);
  await app.fill(COMPOSER, "Read @pric");
  await app.click({ role: "option", name: "price list.md" });
  await draft(app).toBe('Read @"docs/price list.md" ');
  await app.press("Enter");
  const { body } = await world.api.waitFor({ contains: "Apples cost 3." });
  expect(body).toMatchObject({ model: expect.stringContaining("sonnet"), output_config: { effort: "low" } });
});

test("pasted and dropped images reach the model, and a refused message stays in the composer", async () => {
  const world = await makeWorld();
  await world.api.script("look", [say("Seen.")]);
  await world.exec("convert", ["-size", "40x30", "xc:teal", "shot.png"]);
  const app = await world.open();
  await app.focused(COMPOSER);

  world.daemon("xclip", ["-quiet", "-selection", "clipboard", "-t", "image/png", `${world.folder}/shot.png`]);
  await expect
    .poll(() => app.desktop.run("xclip", "-o", "-selection", "clipboard", "-t", "TARGETS").catch(() => ""))
    .toContain("image/png");
  await app.press("ctrl+v");
  await app.find({ role: "img", name: "Image 1" });
  await dropFiles(app, COMPOSER, [`${world.folder}/shot.png`]);
  await app.find({ role: "img", name: "Image 2" });

  await app.desktop.xdotool("windowactivate", "--sync", app.window);
  await app.send("Please look");
  await app.find("Seen.");
  const { body } = await world.api.waitFor({ marker: "look" });
  expect(body.messages.flatMap(({ content }) => content).filter(({ type }) => type === "image")).toHaveLength(
    2,
  );
  expect(await app.all({ css: ".user-message img" })).toHaveLength(2);
  await app.gone({ css: ".attachments" });

  await (
    await app.driver.findElement({ css: "input[type=file]" })
  ).sendKeys(Array(21).fill(`${world.folder}/shot.png`).join("\n"));
  await app.find({ role: "img", name: "Image 21" });
  await app.send("Too many");
  await app.find("A message can hold 20 images");
  await draft(app).toBe("Too many");
});

test("queued messages can be edited and withdrawn, and outlast a crash with the draft", async () => {
  const world = await makeWorld();
  await world.api.script("wait", [bash("sh -c 'sleep 600'")]);
  await world.api.script("edited", [say("Got it.")]);
  const app = await world.open();
  await app.send("Please wait");
  await app.find(card("running"));
  for (const message of ["one", "two"]) {
    await app.send(message);
    await app.find({ css: ".queue li", text: message });
    await draft(app).toBe("");
  }
  await app.click(button("Withdraw"));
  await app.gone({ css: ".queue li", text: "one" });
  await app.click(button("Edit queued message"));
  await app.type(", edited");
  await app.press("Enter");
  await app.focused(COMPOSER);
  await app.type("half a thought");
  const [{ id: session }] = (await app.call("snapshot")).sessions;
  await expect.poll(async () => (await app.call("draft", { session })).text).toBe("half a thought");
  expect(await app.axe()).toEqual([]);

  const again = await app.restart({ signal: "SIGKILL" });
  await again.focused(COMPOSER);
  await draft(again).toBe("half a thought");
  await again.find(card("interrupted"));
  await again.find({ css: ".queue", text: /not sent.*two, edited/ });
  await again.click(button("Send now"));
  await again.find("Got it.");

  await again.send("Please wait again");
  await again.find(card("running"));
  await again.press("Esc");
  await again.find(IDLE);
  await again.gone(card("running"));
});
