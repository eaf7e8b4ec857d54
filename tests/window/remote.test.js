// A window on another machine's sessions, through a real ssh and sshd.

import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { bash, Client, COMPOSER, dropFiles, makeWorld, ROOT, say, until } from "../support/index.js";
import { HOST, Remote } from "../support/remote.js";
import { ARMED, button, card, CHECKED, IDLE, NOTICE, STEPS } from "../support/targets.js";

const LOST = { role: "alert", text: `The connection to ${HOST} is lost` };
const DIALOG = { role: "dialog" };

async function twoMachines(farOptions, options) {
  const [local, far] = [await makeWorld(), await makeWorld(farOptions)];
  return { local, far, remote: await Remote.start(local, far, options) };
}

test("a link that is cut mid-turn, mid-answer or mid-message loses nothing and doubles nothing", async () => {
  const { local, far, remote } = await twoMachines({ fault: "drops_results" });
  await far.api.script("count", [bash(CHECKED, { text: "I will count.", pause: "end" }), say("Counted.")]);
  await far.api.script("thank", [say("You are welcome.")]);
  await far.api.script("offline", [say("Got that too.")]);
  const app = await remote.open();
  await app.send("Please count");
  await app.find("I will count.");
  await app.desktop.window(`^${HOST} `);

  remote.cut();
  await app.find(LOST);
  await far.api.release("end");
  const there = new Client(far);
  const [{ id: session }] = (await there.call("snapshot")).sessions;
  await until(async () => (await there.call("summary", { session })).state === "waiting");
  remote.mend();
  await app.find(ARMED);
  await app.gone(LOST);
  expect([far.runs(), await far.api.billedChecks()]).toEqual([0, 0]);

  remote.loseAnswers();
  await app.press("Enter");
  await until(async () => (await there.call("summary", { session })).lastReply === "Counted.");
  remote.cut();
  await app.find(LOST);
  remote.mend();
  await app.find("Counted.");
  await app.click(STEPS);
  await app.find(card("done"));
  await app.gone(NOTICE);

  // This time the service that took the message is gone before the window is back.
  await app.fill(COMPOSER, "I thank you");
  await until(async () => (await there.call("draft", { session })).text === "I thank you");
  await app.call("queue", { session });
  remote.loseAnswers();
  await app.press("Enter");
  await until(async () => (await there.call("summary", { session })).lastReply === "You are welcome.");
  remote.cut();
  await far.cli(["serve", "--stop"]);
  await app.find(LOST);
  await app.close();
  await app.find({ ...DIALOG, text: "Close without sending?" });
  await app.press("Esc");
  remote.mend();
  await app.find("You are welcome.");
  await expect.poll(() => app.text(COMPOSER)).toBe("");

  remote.cut();
  await app.find(LOST);
  await app.send("Written offline");
  remote.mend();
  await app.find("Got that too.");
  await app.find(IDLE);

  expect(await app.all({ role: "alert" })).toEqual([]);
  expect(await app.all({ css: ".entry", text: "I thank you" })).toHaveLength(1);
  expect(await far.api.requests({ kind: "model" })).toHaveLength(4);
  expect([far.runs(), await far.api.billedChecks()]).toEqual([1, 1]);
  expect([await local.api.requests(), local.service(), local.config().acknowledgements]).toEqual([
    [],
    undefined,
    undefined,
  ]);
});

test("folders, attachments, changes, the doctor and usage are the host's, and work outlasts the window", async () => {
  const { local, far, remote } = await twoMachines();
  await far.exec("sh", [
    "-c",
    "git init -q && git -c user.name=t -c user.email=t@example.com commit -qm t --allow-empty",
  ]);
  await far.api.script("look", [bash(CHECKED), say("Looked.")]);
  await far.api.script("wait", [
    bash("touch started; until [ -e go ]; do sleep 0.1; done; echo ran >> runs.txt"),
    say("Waited."),
  ]);
  const app = await remote.open([]);
  await app.find({ css: ".top-bar", text: HOST });

  await app.click(button("Browse"));
  await app.click({ ...button("shop"), within: DIALOG });
  await app.find({ ...DIALOG, text: far.folder });
  expect(await app.axe()).toEqual([]);
  await app.click(button("Choose this folder"));
  await app.click(button("Open a folder"));
  await app.focused(COMPOSER);
  await dropFiles(app, COMPOSER, [
    join(ROOT, "icons/32x32.png"),
    dirname(local.write("logs/deep/a.log", "x".repeat(2 ** 21))),
  ]);
  await app.find({ css: ".attachments img" });
  await app.click(button("deep"));
  const copy = /^@"(.*)" $/.exec(await app.text(COMPOSER))[1];
  expect([copy.startsWith(far.holdpointHome), far.read(`${copy}/a.log`).length]).toEqual([true, 2 ** 21]);
  await app.desktop.xdotool("windowactivate", "--sync", app.window);
  await app.send("Please look");
  await app.find("Looked.");
  expect(JSON.stringify((await far.api.requests({ marker: "look" }))[0].body)).toContain('"type":"image"');

  await app.click(button("Terminal"));
  await app.find({ css: ".xterm-rows", text: "shop" });
  await app.type("touch typed-there; exit");
  await app.press("Enter");
  await app.gone({ css: ".terminal-pane" });
  expect(far.exists("typed-there")).toBe(true);

  await app.checkGateway();
  await app.click(button("Start the check"));
  await app.find("Server checks work on this route");
  await app.press("Esc");
  await app.press("ctrl+d");
  await app.find({ css: ".review", text: "runs.txt" });
  await app.send("Please wait");
  await app.click(button("Usage"));
  await app.find({ css: ".app-page", text: far.api.gateway });
  await app.find({ css: ".top-bar", text: HOST });

  await until(() => far.exists("started"));
  await app.close();
  expect(await app.program.exit).toEqual({ code: 0, signal: null });
  await expect.poll(() => local.processes()).toEqual([]);
  far.write("go", "");
  await expect.poll(() => far.processes()).toEqual([]);
  expect(far.runs()).toBe(2);
});

test("a host key and a passphrase are asked in the window, and a missing Holdpoint is copied on request", async () => {
  const { local, far, remote } = await twoMachines(
    {},
    { known: false, passphrase: "a walrus sings", installed: false },
  );
  const unlock = async () => {
    await app.find({ ...DIALOG, text: "Enter passphrase for key" });
    await app.fill({ css: "input[type=password]" }, "a walrus sings");
    await app.press("Enter");
  };
  const app = await remote.open();

  await app.find({ ...DIALOG, text: "fingerprint is SHA256:" });
  expect(await app.axe()).toEqual([]);
  await app.press("Enter", "Esc");
  await app.find({ role: "alert", text: "You cancelled" });
  expect(local.read(remote.knownHosts)).toBe("");

  await app.click(button("Try again"));
  await app.click(button("Yes, connect"));
  await unlock();
  await app.find(`Holdpoint is not installed on ${HOST}`);
  expect(far.exists("../.local/bin/holdpoint")).toBe(false);
  await app.click(button("Copy Holdpoint there"));
  await unlock();
  await until(() => far.exists("../.local/bin/holdpoint"));
  await app.find(`Connecting to ${HOST}`);
  await unlock();

  await app.focused(COMPOSER);
  expect(far.service().command).toBe(`${far.home}/.local/bin/holdpoint serve --run`);
  expect((await local.exec("grep", ["-rl", "walrus sings", local.root, far.root])).stdout).toBe("");
});

test("the start page offers the hosts of the ssh config, and one that cannot run this program is told what to install", async () => {
  const { local, far, remote } = await twoMachines({}, { installed: false });
  // What a Holdpoint from before the service answers, on another system.
  far.write(join(remote.bin, "holdpoint"), "#!/bin/sh\nexit 2\n", { mode: 0o700 });
  far.write(join(remote.bin, "uname"), "#!/bin/sh\necho Plan9 mips\n", { mode: 0o700 });
  const app = await local.open([]);
  await app.click("Work on another machine");
  await app.fill({ name: "Host" }, "-oProxyCommand=true");
  await app.press("Enter");
  await app.find("is not a host name");
  await app.fill({ name: "Host" }, "");

  await app.click(button(HOST));

  await app.desktop.window(`^${HOST} `);
  await until(() => remote.sshd.stderr.includes("Accepted publickey"));
  process.kill(local.processes().find(({ command }) => command.endsWith(`--remote=${HOST}`)).pid, "SIGTERM");
  await until(() => !local.processes().some(({ command }) => command.endsWith(`--remote=${HOST}`)));
  await app.kill("SIGTERM");
  const there = await remote.open();
  await there.find({ role: "alert", text: /is older than this one.*tar\.gz/ });
  expect(await there.all(button("Copy Holdpoint there"))).toEqual([]);
});
