import { expect, test } from "vitest";
import { bash, COMPOSER, makeWorld, say } from "../support/index.js";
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
  STEPS,
} from "../support/targets.js";

async function behindBrokenGateway() {
  const world = await makeWorld({ fault: "drops_results" });
  await world.api.script("count", [bash(CHECKED), say("Counted.")]);
  return { world, app: await world.open() };
}

async function hold(app, prompt = "Please count") {
  await app.send(prompt);
  await app.find(ARMED);
}

const spent = async (world) => ({ runs: world.runs(), billed: await world.api.billedChecks() });
const NOTHING = { runs: 0, billed: 0 };

test("Esc and Ctrl+C cancel, Enter continues for good", async () => {
  const { world, app } = await behindBrokenGateway();
  await app.focused(COMPOSER);
  await app.showStatus();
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
  await app.click({ ...STEPS, text: "1 billed check" });
  expect(await app.text(card("done"))).toContain("by the fallback classifier");
  await app.press("ctrl+l");
  expect(await app.text(CHIP)).toBe("Checks: billed");
  expect(await app.text(SERVER_ROW)).toMatch(
    new RegExp(`Disabled[^]*you continued[^]*${world.api.gateway} · \\d+:\\d\\d`),
  );

  const again = await app.restart({ args: [world.folder] });
  await again.send("Please count again");
  await again.find("Counted.");
  expect(await spent(world)).toEqual({ runs: 2, billed: 2 });
  await again.showStatus();
  expect(await again.text(SERVER_ROW)).toContain("acknowledged gateway");
  await again.press("ctrl+2");
  await again.find({ ...SERVER_ROW, text: "you continued" });
  await again.find({ css: ".status-other", text: "acknowledged gateway" });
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

  await app.press(...Array(6).fill("Tab"), "shift+Tab");
  await app.focused(button("Cancel"));
  await app.find(ARMED);
  await app.press("Enter");
  await app.gone(NOTICE);
  await app.find(card("cancelled"));
  expect(await app.text(MODE)).toBe("auto");

  await app.focused(COMPOSER);
  await app.press("shift+Tab");
  await expect.poll(() => app.text(MODE)).toBe("default");
  await app.showStatus();
  await app.find({ ...SERVER_ROW, text: "Not in auto mode" });
  expect(await app.text(CHIP)).toBe("Checks: not used");
  expect(await spent(world)).toEqual(NOTHING);
});

test("a rehearsal needs no account and touches no user's file", async () => {
  const world = await makeWorld({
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
  await app.find({ ...NOTICE, text: /A proxy may be dropping the checks.*\/feedback/ });
  await app.click(button("More billed ways"));
  await app.find(button("Use the built-in classifier"));
  expect(await app.all(button("stop asking"))).toEqual([]);
});
