import { expect, test } from "vitest";
import { bash, call, CLAUDE_VERSIONS, COMPOSER, makeWorld, say } from "../support/index.js";
import {
  ARMED,
  button,
  card,
  CHECKED,
  CHIP,
  FOLD,
  IDLE,
  MODE,
  NOTICE,
  SERVER_ROW,
} from "../support/targets.js";

async function behindBrokenGateway(options) {
  const world = await makeWorld({ fault: "drops_results", ...options });
  await world.api.script("count", [bash(CHECKED), say("Counted.")]);
  return { world, app: await world.open() };
}

async function hold(app, prompt = "Please count") {
  await app.send(prompt);
  await app.find(ARMED);
}

const spent = async (world) => ({ runs: world.runs(), billed: await world.api.billedChecks() });
const NOTHING = { runs: 0, billed: 0 };

test.each(CLAUDE_VERSIONS)("Esc and Ctrl+C cancel, Enter continues for good (%s)", async (claude) => {
  const { world, app } = await behindBrokenGateway({ claude });
  await app.focused(COMPOSER);
  expect(await app.text(SERVER_ROW)).toMatch(/Auto mode server\s+Not checked yet/);

  for (const key of ["Esc", "ctrl+c"]) {
    await hold(app);
    await app.focused(button("Continue with billed checks"));
    const words = await app.text(NOTICE);
    for (const part of [CHECKED, world.api.gateway, "would now be billed", "not run"])
      expect(words).toContain(part);
    expect(await app.text(SERVER_ROW)).toMatch(/Disabled[^]*held/);
    expect(await app.text(CHIP)).toBe("Checks: paused");
    await app.press(key);
    await app.gone(NOTICE);
    await app.find(IDLE);
    await app.focused(COMPOSER);
    expect(await spent(world)).toEqual(NOTHING);
  }
  expect(await app.all(card("cancelled"))).toHaveLength(2);
  expect(await app.all({ css: ".problem-message" })).toEqual([]);
  expect(world.config().acknowledgements ?? {}).toEqual({});
  expect(await app.text(MODE)).toBe("auto");

  await hold(app);
  await app.press("Enter");
  await app.find("Counted.");
  await app.focused(COMPOSER);
  expect(await spent(world)).toEqual({ runs: 1, billed: 1 });
  expect(await app.text(card("done"))).toContain("by the fallback classifier");
  expect(await app.text(CHIP)).toBe("Checks: billed");
  expect(await app.text(SERVER_ROW)).toMatch(
    new RegExp(`Disabled[^]*you continued[^]*${world.api.gateway} · since`),
  );

  const again = await app.restart({ args: [world.folder] });
  await again.send("Please count again");
  await again.find("Counted.");
  expect(await spent(world)).toEqual({ runs: 2, billed: 2 });
  expect(await again.text(SERVER_ROW)).toContain("acknowledged gateway");
  await again.find({ css: ".status-other", text: "you continued" });
});

test("keys that are meant for something else do not answer the notice", async () => {
  const { world, app } = await behindBrokenGateway();
  await world.api.script("slowly", [bash(CHECKED, { pause: "reply" }), say("Counted.")]);

  await app.send("Count slowly");
  await app.find(card("checking"));
  await app.type("a draft");
  await world.api.release("reply");
  await app.find("An action is held and waits");
  expect(await app.all(NOTICE)).toEqual([]);
  await app.focused(COMPOSER);

  // This Enter sends the draft, and is still down when the notice has opened and its guard has passed.
  await app.desktop.xdotool("keydown", "Return");
  await app.find(ARMED);
  const keysSeen = () => app.run(() => window.keysSeen);
  await expect.poll(keysSeen).toBeGreaterThan((await keysSeen()) + 3);
  await app.desktop.xdotool("keyup", "Return");
  await app.find({ css: ".queue", text: "a draft" });

  // No real key could be timed to the first moment on a loaded machine.
  const takenAtOnce = await app.run(async () => {
    const focused = document.activeElement;
    focused.blur();
    focused.focus();
    await Promise.resolve();
    const enter = { key: "Enter", code: "Enter", bubbles: true, cancelable: true };
    return ["keyup", "keydown", "keyup"].map((type) =>
      focused.dispatchEvent(new KeyboardEvent(type, enter)),
    )[1];
  });
  expect(takenAtOnce).toBe(false);

  await app.run(() => getSelection().selectAllChildren(document.querySelector(".notice .tool-command")));
  await app.press("ctrl+c");
  await expect.poll(() => app.desktop.clipboard()).toContain(CHECKED);

  await app.press("Tab", "Tab", "Tab", "shift+Tab");
  await app.focused(button("Cancel"));
  await app.find(ARMED);
  await app.press("Enter");
  await app.gone(NOTICE);
  await app.find(card("cancelled"));
  expect(await app.text(MODE)).toBe("auto");

  await app.focused(COMPOSER);
  await app.press("shift+Tab");
  await expect.poll(() => app.text(MODE)).toBe("default");
  await app.find({ ...SERVER_ROW, text: "Not in auto mode" });
  expect(await app.text(CHIP)).toBe("Checks: not used");
  expect(await spent(world)).toEqual(NOTHING);
});

test("other sessions stay usable, the inbox leads back, and approving by hand bills nothing", async () => {
  const { world, app } = await behindBrokenGateway();
  await world.api.script("greet", [say("Hello.")]);
  await hold(app);
  expect(await app.axe()).toEqual([]);

  await app.click(button("New session in shop"));
  await app.gone(NOTICE);
  await app.send("Please greet");
  await app.find("Hello.");
  await app.find({ css: ".inbox", text: /Please count Action held/ });

  await app.press("ctrl+j");
  await app.click(button("Approve each action myself"));
  await app.click(button("Allow once"));
  await app.find("Counted.");
  expect(await spent(world)).toEqual({ runs: 1, billed: 0 });
  expect(await app.text(card("done"))).toContain("by you");
  await app.gone({ css: ".inbox" });
});

test("the notice warns about background tasks, and can stop asking its gateway", async () => {
  const { world, app } = await behindBrokenGateway();
  await world.api.script("watch", [
    call("Bash", { command: "sleep 600", run_in_background: true }, { behaviour: "healthy" }),
    bash(CHECKED),
    say("Counted."),
  ]);
  await hold(app, "Please watch");
  await app.find({ ...NOTICE, text: "ends 1 background task" });
  await app.click(FOLD);
  await app.click(button("Continue and stop asking this gateway"));
  await app.find(card("done"));
  await expect.poll(() => world.runs()).toBe(1);

  await app.click(button("New session in shop"));
  await app.gone({ css: ".entry" });
  await app.send("Please count");
  await app.find("Counted.");
  expect(await app.text(SERVER_ROW)).toMatch(/Disabled[^]*CLAUDE_CODE_AUTO_MODE_SERVER=0/);
  expect(world.runs()).toBe(2);
});

test("a denial with no verdict is unlike a flagged one, and has ways out", async () => {
  const { world, app } = await behindBrokenGateway({ fault: "rewrites_ids" });
  await world.api.script("risky", [bash(CHECKED, { flagged: true, behaviour: "healthy" }), say("Refused.")]);
  await app.send("Something risky");
  await app.find("Refused.");
  expect(await app.text(card("flagged"))).toMatch(/by the server\s+Flagged/);

  await app.send("Please count");
  await app.find("Counted.");
  await app.find({ ...card("no_verdict"), text: /ids were rewritten.*Check this gateway.*Leave auto mode/ });
  await app.find({ ...SERVER_ROW, text: "No verdicts" });
  expect(await spent(world)).toEqual(NOTHING);
  expect(await app.axe()).toEqual([]);

  await app.find(IDLE);
  await world.api.script("no verdict again", [bash(CHECKED)]);
  await app.click(button("Go on with billed checks"));
  await app.find({ ...SERVER_ROW, text: "you continued" });
  await app.find(card("done"));
  await app.find(IDLE);
  expect(await spent(world)).toEqual({ runs: 1, billed: 1 });

  await world.api.set("healthy");
  await app.click(button("Try server checks again"));
  await app.gone(button("Try server checks again"));
  await app.send("Please count once more");
  await app.find({ ...card("done"), text: "by the server" });
  await app.find({ ...SERVER_ROW, text: "Enabled" });
  expect(await app.text(CHIP)).toBe("Checks: free");
  expect(await spent(world)).toEqual({ runs: 2, billed: 1 });
});

test.each(CLAUDE_VERSIONS)("a rehearsal needs no account and touches no user's file (%s)", async (claude) => {
  const world = await makeWorld({
    claude,
    env: { ANTHROPIC_API_KEY: undefined, ANTHROPIC_BASE_URL: undefined },
  });
  const app = await world.open([]);
  await app.find(button("Open a folder"));
  expect(await app.axe()).toEqual([]);

  await app.click(button("Try it without an account"));
  await app.find("Scripted rehearsal");
  await app.click(button("Send “Add a line"));
  await app.find({ ...ARMED, text: /\$0\.\d+ a check \(estimated\).*nothing is really billed/ });
  await app.press("Enter");
  await app.find("The command ran");
  expect(world.config().acknowledgements ?? {}).toEqual({});
  expect(world.exists(`${world.home}/.claude`)).toBe(false);

  await app.press("ctrl+n");
  await app.click("Choose what the gateway does");
  await app.click({ role: "radio", name: "Not rolled out" });
  await app.click(button("Try it without an account"));
  await app.click(button("Send “Add a line"));
  await app.click(FOLD);
  await app.find({ ...NOTICE, text: /A proxy may be in the path.*\/feedback/ });
  expect(await app.all(button("stop asking"))).toEqual([]);
});
