// The window among other windows: one instance, its place, its dialogs and its end.

import { join } from "node:path";
import { expect, test } from "vitest";
import { Client } from "../support/client.js";
import { bash, COMPOSER, makeWorld, say, until } from "../support/index.js";

const folders = async (app) => (await app.call("snapshot")).sessions.map(({ folder }) => folder);

async function openWithRunningCommand() {
  const world = await makeWorld();
  await world.api.script("wait", [bash("touch started; sleep 600")]);
  const app = await world.open();
  await app.send("wait");
  await until(() => world.exists("started"));
  return { world, app };
}

test("a second start opens its folder in the running window and raises it", async () => {
  const world = await makeWorld();
  const other = world.mkdir("home/Büro v1.2");
  const app = await world.open();
  await app.focused(COMPOSER);
  await app.desktop.xdotool("windowminimize", "--sync", app.window);

  expect(await world.cli(["../Büro v1.2/"])).toMatchObject({ code: 0, stderr: "" });

  await expect.poll(() => app.desktop.activeWindow()).toBe(app.window);
  await expect.poll(() => folders(app)).toEqual([other, world.folder]);
  await app.find("Büro v1.2");

  // What is typed as soon as the command has returned belongs to the session that it opens.
  await world.cli(["."]);
  await app.desktop.xdotool("type", "--delay", 1, "typed at once");
  await app.find({ css: ".session-folder", text: "shop" });
  await expect.poll(() => app.text(COMPOSER)).toBe("typed at once");

  expect((await world.cli(["nowhere"])).code).toBe(0);
  await app.find(join(world.folder, "nowhere"));
});

test("another home is another instance", async () => {
  const world = await makeWorld();
  const first = await world.open();
  const second = await world.open([], { env: { HOLDPOINT_HOME: join(world.root, "second") } });

  await expect.poll(() => folders(first)).toEqual([world.folder]);
  expect(await folders(second)).toEqual([]);
});

test("size and position come back, but not off the screen", async () => {
  const world = await makeWorld();
  const place = async (app) =>
    (await app.desktop.xdotool("getwindowgeometry", app.window)).replace(/.*\n/, "");
  const file = join(world.holdpointHome, "window.json");
  let app = await world.open([]);
  await app.desktop.xdotool("windowmove", "--sync", app.window, 120, 90);
  await app.resize(900, 600);
  const chosen = await place(app);

  for (const signal of ["SIGTERM", "SIGKILL"]) {
    app = await app.restart({ signal });
    await expect.poll(() => place(app)).toBe(chosen);
  }

  await app.kill();
  world.write(file, JSON.stringify({ position: { x: 9000, y: 0 }, size: { width: 900, height: 600 } }));
  app = await world.open([]);
  const [, x] = /Position: (-?\d+)/.exec(await place(app));
  expect(Number(x)).toBeLessThan(1600 - 900 + 10);
});

test("closing an idle window ends the program at once", async () => {
  const world = await makeWorld();
  const app = await world.open();
  await app.focused(COMPOSER);

  await app.close();

  expect(await app.program.exit).toEqual({ code: 0, signal: null });
  await expect.poll(() => world.processes()).toEqual([]);
});

test.for(["SIGTERM", "SIGINT"])("%s ends the program in order, with its commands", async (signal) => {
  const { world, app } = await openWithRunningCommand();

  expect(await app.kill(signal)).toEqual({ code: 0, signal: null });
  await expect.poll(() => world.processes()).toEqual([]);
});

test("a home that cannot be written is named in a dialog and on stderr", async () => {
  const world = await makeWorld();
  const desktop = await world.desktop();
  const home = join(world.write("a-file", ""), "home");
  const program = world.startCli([], { env: { HOLDPOINT_HOME: home } });

  await desktop.answerDialog("^Holdpoint$");

  const { code, stderr } = await program.result;
  expect(code).toBe(1);
  expect(stderr).toContain(`cannot write in ${home}`);
});

test("the native dialogs choose a folder and save a text", async () => {
  const world = await makeWorld();
  const app = await world.open([]);

  const saved = app.invoke("save_text", { name: "a/b.md", text: "Grüße\n" });
  await app.desktop.answerDialog("^Save");
  expect(await saved).toBe(true);
  expect(world.read("a-b.md")).toBe("Grüße\n");

  const picked = app.invoke("pick_folder");
  await app.desktop.answerDialog("Folder", "Escape");
  expect(await picked).toBe(null);
});

test("the caret blinks after a key, and then rests in sight", async () => {
  const app = await (await makeWorld()).open();
  await app.focused(COMPOSER);
  await app.run(
    (field) => {
      window.caret = [];
      new MutationObserver(() => {
        const hidden = field.style.caretColor === "transparent";
        if (hidden !== (window.caret.at(-1) ?? false)) window.caret.push(hidden);
      }).observe(field, { attributeFilter: ["style"] });
    },
    await app.find(COMPOSER),
  );

  await app.press("a");

  await expect.poll(() => app.run(() => window.caret)).toEqual(Array(5).fill([true, false]).flat());
});

test("the window writes in the desktop's font", async () => {
  const world = await makeWorld();
  world.write(
    `${world.env.HOME}/.config/gtk-3.0/settings.ini`,
    "[Settings]\ngtk-font-name=DejaVu Serif 10\n",
  );
  const app = await world.open();
  await app.focused(COMPOSER);

  const [own, ofDesktop, usual] = await app.run(() =>
    ["inherit", '"DejaVu Serif"', "sans-serif"].map((fontFamily) => {
      const sample = document.body.appendChild(document.createElement("span"));
      Object.assign(sample.style, { fontFamily, fontSize: "40px" });
      sample.textContent = "The action is held";
      return sample.offsetWidth;
    }),
  );

  expect([own === ofDesktop, own === usual]).toEqual([true, false]);
});

test("what tunes the web view reaches none of a session's commands", async () => {
  const world = await makeWorld();
  await world.api.script("list", [bash("env > variables.txt"), say("Listed.")]);
  const app = await world.open();
  await app.send("list");
  await app.find("Listed.");
  expect(world.read("variables.txt")).toMatch(/^HOME=/m);
  expect(world.read("variables.txt")).not.toMatch(/^(JSC_|WEBKIT_DISABLE|__EGL)/m);
});

test("a start opens the latest session or the one it names, and lists the others", async () => {
  const world = await makeWorld();
  const client = new Client(world);
  const ids = [];
  for (const title of ["Older", "Newer"]) {
    ids.push((await client.call("open_folder", { folder: world.folder })).id);
    await client.call("rename_session", { session: ids.at(-1), title });
  }
  for (const [args, shown, other] of [
    [[], "Newer", "Older"],
    [["--show", ids[0]], "Older", "Newer"],
  ]) {
    const app = await world.open(args);
    await app.find({ role: "heading", name: shown });
    await app.focused(COMPOSER);
    await app.find({ css: "[data-session]", text: other });
    await app.kill("SIGTERM");
  }
});
