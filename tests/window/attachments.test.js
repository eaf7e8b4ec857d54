import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { call, COMPOSER, dropFiles, makeWorld, say } from "../support/index.js";
import { button } from "../support/targets.js";

const draft = (app) => expect.poll(() => app.text(COMPOSER));

async function paste(app, type, content) {
  const file = app.world.write(`${app.world.home}/clipboard`, content);
  app.world.daemon("xclip", ["-quiet", "-selection", "clipboard", "-t", type, file]);
  const offered = () => app.desktop.run("xclip", "-o", "-selection", "clipboard", "-t", type).catch(() => "");
  await expect.poll(offered).toContain(content.slice(0, 20));
  await app.press("ctrl+v");
}

test("logs, PDFs and folders reach the model by drop, paste and picker, and a long paste folds", async () => {
  const world = await makeWorld();
  const outside = (name, content) => world.write(`${world.home}/down loads/${name}`, content);
  outside("folder/inside-the-folder.txt", "");
  const pdf = outside(
    "paper.pdf",
    "%PDF-1.4\n1 0 obj<</Type/Catalog>>endobj\ntrailer<</Root 1 0 R>>\n%%EOF\n",
  );
  await world.api.script("look", [call("Read", { file_path: pdf }), say("Seen.")]);
  await world.exec("convert", [
    "-size",
    "2400x1200",
    "xc:",
    "+noise",
    "Random",
    "-depth",
    "8",
    "png24:large.png",
  ]);
  const app = await world.open();
  await app.focused(COMPOSER);

  const dropped = [
    outside('a "b" #1.log', "of the drop"),
    pdf,
    `${world.home}/down loads/folder`,
    `${world.folder}/large.png`,
  ];
  await dropFiles(app, COMPOSER, dropped);
  await app.find({ role: "img", name: "Image 1" });
  await app.desktop.xdotool("windowactivate", "--sync", app.window);
  await (
    await app.driver.findElement({ css: "input[type=file]" })
  ).sendKeys(outside("picked.log", "of the picker"));
  await draft(app).toContain("picked.log");
  await paste(app, "text/uri-list", `${pathToFileURL(outside("copied.log", "of the clipboard"))}\r\n`);
  await draft(app).toContain("copied.log");
  const long = Array.from({ length: 300 }, (_, line) => `line ${line} costs $&`).join("\n");
  await paste(app, "UTF8_STRING", long);
  await app.find(button("Paste 1: 300 lines"));
  await app.type(" Please look");
  await draft(app).toMatch(/\[Paste 1: 300 lines\] Please look$/);
  await app.screenshot("attachments");
  await app.press("Enter");

  await app.find("Seen.");
  const { body } = (await world.api.requests({ marker: "look" })).at(-1);
  const sent = JSON.stringify(body.messages);
  for (const part of [
    pdf,
    "of the drop",
    "of the picker",
    "of the clipboard",
    "inside-the-folder",
    "application/pdf",
    "image/jpeg",
  ])
    expect(sent.includes(part), part).toBe(true);
  expect(sent).toContain(JSON.stringify(long).slice(1, -1));
  await expect(app.invoke("read_dropped", { path: `${world.folder}/large.png` })).rejects.toMatchObject({
    code: "drop_unreadable",
  });
});
