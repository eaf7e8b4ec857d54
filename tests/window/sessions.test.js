import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { COMPOSER, makeWorld, say } from "../support/index.js";
import { ask, button, IDLE, MODE, TITLE } from "../support/targets.js";

const DIALOG = { role: "dialog" };
const row = (text) => ({ css: "[data-session]", text });

async function choose(app, action) {
  await app.click({ ...button("Actions for"), within: { role: "main" } });
  await app.click({ role: "menuitem", name: action });
}

test("a typed folder is trusted, and its session renamed, pinned, exported, forked, archived and deleted", async () => {
  const world = await makeWorld({ folder: "Grüße v1.2 - it's", trusted: false });
  await world.api.script("remember", [say("Remembered.")]);
  await world.api.script("recall", [say("Recalled.")]);
  const app = await world.open([]);
  await app.fill({ role: "textbox", name: "Folder" }, `${world.folder}/missing`);
  await app.press("Enter");
  await app.find({ role: "alert", text: "missing" });
  await app.fill({ role: "textbox", name: "Folder" }, "~/Grüße v1.2 - it's/");
  await app.click(button("Open a folder"));

  await app.send("Please remember the tulips");
  await app.find({ ...ask("trust"), text: world.folder });
  await app.find("Goes to Claude once you trust the folder");
  expect(await world.api.requests()).toEqual([]);
  expect(await app.axe()).toEqual([]);
  await app.click(button("Trust this folder"));
  await app.find("Remembered.");
  await app.find(IDLE);

  await choose(app, "Rename");
  await app.focused({ role: "textbox", name: "Name" });
  await app.type("Garden");
  await app.press("Enter");
  await app.find(row("Garden"));
  await app.focused(COMPOSER);
  await choose(app, "Pin");
  await app.find(button("Pinned"));

  await choose(app, "Continue in terminal");
  await expect.poll(() => app.desktop.clipboard()).toContain("--resume");
  const change = (await app.desktop.clipboard()).split(" && ")[0];
  expect((await world.exec("sh", ["-c", `${change} && pwd`], { cwd: world.home })).stdout.trim()).toBe(
    world.folder,
  );

  await choose(app, "Export as Markdown");
  await app.desktop.xdotool("windowactivate", "--sync", await app.desktop.window("Save"));
  await app.desktop.xdotool("key", "ctrl+a", "type", `${world.home}/garden.md`);
  await app.desktop.answerDialog("Save");
  await expect.poll(() => world.read("../garden.md")).toContain("Remembered.");

  await choose(app, "Fork");
  await expect.poll(async () => (await app.all(row())).length).toBe(2);
  await app.send("Now recall");
  await app.find("Recalled.");
  expect(JSON.stringify(await world.api.waitFor({ marker: "recall" }))).toContain("the tulips");
  await app.find(IDLE);
  await choose(app, "Archive");
  await app.find({ ...button("Archived"), expanded: false });
  await choose(app, "Delete");
  expect(await app.axe()).toEqual([]);
  await app.click({ ...button("Delete"), within: DIALOG });
  await app.gone(button("Archived"));

  const again = await app.restart();
  await again.focused(COMPOSER);
  expect(await again.text(TITLE)).toBe("Garden");
  await again.find("Remembered.");
  expect(await again.all("Recalled.")).toEqual([]);
});

test("the window follows the system's language and theme until the config overrides them", async () => {
  const world = await makeWorld({ language: "de", theme: "dark", fault: "drops_results" });
  const app = await world.open();
  const background = () => app.run(() => getComputedStyle(document.body).backgroundColor);
  await app.send("Hallo");
  await app.find(button("Kostenpflichtig fortfahren"));
  expect(await background()).toBe("rgb(22, 25, 29)");
  expect(await app.axe()).toEqual([]);

  world.writeConfig({ language: "en", theme: "light" });
  await app.find(button("Continue"));
  expect(await background()).toBe("rgb(255, 255, 255)");
});

test("a long transcript is paged in both directions, and opens at a search hit", async () => {
  const world = await makeWorld();
  const [sessionId, count] = [randomUUID(), 3000];
  const line = (_, number) => {
    const role = number % 2 ? "assistant" : "user";
    const message = {
      role,
      content: [{ type: "text", text: `Step ${number}${number === 1000 ? " marmalade" : ""}.` }],
    };
    const [uuid, parentUuid] = [`line-${number}`, number ? `line-${number - 1}` : null];
    return `${JSON.stringify({ type: role, uuid, parentUuid, sessionId, cwd: world.folder, timestamp: "2026-01-01T10:00:00Z", message })}\n`;
  };
  world.write(
    `${world.home}/.claude/projects/shop/${sessionId}.jsonl`,
    Array.from({ length: count }, line).join(""),
  );
  const app = await world.open([]);
  const onScreen = () =>
    app.run(() => {
      const { top, bottom } = document.querySelector(".transcript").getBoundingClientRect();
      const inside = (box) => box.bottom > top && box.top < bottom;
      return [...document.querySelectorAll(".entry")]
        .filter((entry) => inside(entry.getBoundingClientRect()))
        .map((entry) => Number(entry.dataset.seq));
    });
  const scroll = async (pixels) => {
    await app.run((pixels) => document.querySelector(".transcript-scroller").scrollBy(0, pixels), pixels);
    return (await onScreen())[0];
  };
  await app.click(row("Step 0"));
  await app.find("Step 2999.");
  await expect.poll(onScreen).toContain(count);
  await expect.poll(() => scroll(-500)).toBeLessThan(count - 300);
  expect((await app.all({ css: ".entry" })).length).toBeLessThan(80);

  const [reading] = await onScreen();
  await app.press("ctrl+n", "Esc");
  await app.find(button("Jump to latest"));
  await expect.poll(async () => Math.abs((await onScreen())[0] - reading)).toBeLessThan(3);
  expect(await app.all({ css: "[data-hit]" })).toEqual([]);

  await app.press("ctrl+shift+f");
  await app.fill({ css: "main input" }, "marmalade");
  await app.click({ css: "main mark" });
  await app.find({ css: "[data-hit]", text: "Step 1000 marmalade." });
  await expect.poll(onScreen).toContain(1001);
  await expect.poll(() => scroll(500)).toBeGreaterThan(1300);
  await app.click(button("Jump to latest"));
  await expect.poll(onScreen).toContain(count);
});

test("real keys switch sessions and zoom, and a folder's + takes a click in a list that scrolls", async () => {
  const world = await makeWorld();
  for (let number = 0; number < 12; number++) {
    const [sessionId, cwd] = [randomUUID(), world.mkdir(`home/folder-${number}`)];
    const message = { role: "user", content: `Task ${number}` };
    const timestamp = `2026-01-01T10:${59 - number}:00Z`;
    const line = { type: "user", uuid: randomUUID(), sessionId, cwd, timestamp, message };
    world.write(`${world.home}/.claude/projects/${number}/${sessionId}.jsonl`, `${JSON.stringify(line)}\n`);
  }
  const app = await world.open();
  await app.resize(1000, 500);
  await app.find(row("Task 3"));
  const steps = {
    "ctrl+3": "Task 1",
    "ctrl+Tab": "Task 2",
    "ctrl+shift+Tab": "Task 1",
    "ctrl+1": "Untitled",
  };
  for (const [keys, text] of Object.entries(steps)) {
    await app.press(keys);
    await app.find({ ...TITLE, text });
    await app.focused(COMPOSER);
  }
  expect(await app.text(MODE)).toBe("auto");

  // WebDriver's own click would pass through the scroll bar.
  const middle = (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return [x + width / 2, y + height / 2].map(Math.round);
  };
  const [x, y] = await app.run(middle, await app.find(button("New session in shop")));
  for (const from of [x - 40, x])
    await app.desktop.xdotool("mousemove", "--sync", "--window", app.window, from, y);
  await app.desktop.xdotool("click", 1);
  await expect.poll(async () => (await app.all(row("Untitled"))).length).toBe(2);

  await app.press("ctrl+plus", "ctrl+equal");
  await expect.poll(() => app.run(() => innerWidth)).toBe(800);
  await app.press("ctrl+0");
  await expect.poll(() => app.run(() => innerWidth)).toBe(1000);
});
