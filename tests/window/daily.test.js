import { expect, test } from "vitest";
import { bash, call, COMPOSER, makeWorld, say } from "../support/index.js";
import { button, card, IDLE } from "../support/targets.js";

const DIALOG = { role: "dialog" };
const draft = (app) => expect.poll(() => app.text(COMPOSER));
const lastAsked = async (world) =>
  JSON.stringify((await world.api.requests({ kind: "model" })).at(-1).body.messages);

async function turn(app, message, reply) {
  await app.send(message);
  await app.find(reply);
  await app.find(IDLE);
}

test("Enter steers, Alt+Enter queues, and a running command shows its time and output", async () => {
  const world = await makeWorld();
  await world.api.script("build", [
    bash("echo compiling; until [ -e end ]; do sleep 0.1; done"),
    say("Built."),
  ]);
  await world.api.script("afterwards", [say("Tidied.")]);
  const app = await world.open();
  await app.send("Please build");
  await app.find({ css: ".running-output", text: "compiling" });
  await app.find({ css: ".tool-elapsed", text: /\d sec/ });
  await app.send("use quinces");
  await app.find({ css: ".queue", text: /at its next step.*use quinces/ });
  await app.fill(COMPOSER, "tidy up afterwards");
  await app.press("alt+Enter");
  await app.find({ css: ".queue li", text: "tidy up" });
  await app.screenshot("steering");
  expect(await app.axe()).toEqual([]);

  world.write("end", "");
  await app.find("Tidied.");
  const asked = (await world.api.requests({ kind: "model" })).map(({ body }) =>
    JSON.stringify(body.messages),
  );
  expect(asked.map((messages) => [messages.includes("quinces"), messages.includes("afterwards")])).toEqual([
    [false, false],
    [true, false],
    [true, true],
  ]);
  await app.click(button(/^Context: \d+% full/));
  await app.click({ role: "menuitem", name: "Compact" });
  await app.find({ css: ".compacted" });
});

test("Esc Esc takes back a message and its files, and a fork begins before one", async () => {
  const world = await makeWorld();
  await world.api.script("hello", [say("Hello.")]);
  await world.api.script("quince", [
    call("Write", { file_path: `${world.folder}/a.txt`, content: "a" }),
    say("Written."),
  ]);
  await world.api.script("pear", [say("Pears then.")]);
  const app = await world.open();
  await turn(app, "Say hello", "Hello.");
  await turn(app, "Write of a quince", "Written.");

  await app.desktop.xdotool("key", "Escape", "Escape");
  await app.click({ role: "radio", name: "Conversation and files" });
  await app.find({ ...DIALOG, text: "a.txt" });
  await app.screenshot("take-back");
  expect(await app.axe()).toEqual([]);
  await app.click(button("Rewind both"));
  await draft(app).toBe("Write of a quince");
  await app.find({ css: "[data-cut]", text: "Written." });
  expect(world.exists("a.txt")).toBe(false);
  await turn(app, "Write of a pear", "Pears then.");
  expect(await lastAsked(world)).not.toContain("quince");
  await app.screenshot("taken-back");
  expect(await app.axe()).toEqual([]);

  await app.click({ ...button("Edit and resend"), within: { css: ".user-message", text: "pear" } });
  await app.click({ role: "radio", name: "A fork from here" });
  await app.click({ ...button("Fork"), within: DIALOG });
  await app.gone("Pears then.");
  await draft(app).toBe("Write of a pear");
  await expect.poll(() => app.all({ css: "[data-session]" })).toHaveLength(2);
});

test("the terminal's commands lead somewhere, and the user's own need no check", async () => {
  const world = await makeWorld({ fault: "drops_field" });
  const statusLine = { type: "command", command: "echo on $(basename $PWD)" };
  world.write(
    `${world.home}/.claude/settings.json`,
    JSON.stringify({ statusLine, permissions: { allow: ["Bash(make *)"], deny: ["WebFetch"] } }),
  );
  await world.api.script("look", [say("Seen.")]);
  await world.api.script("quince", [say("A **fruit**.")]);
  const app = await world.open();
  await app.find({ role: "note", text: "on shop" });
  await app.type("/");
  await app.find({ role: "option", name: "/compact" });
  const menu = await app.text({ role: "listbox" });
  for (const name of "permissions rewind add-dir resume login memory hooks mcp diff tasks plan btw context help".split(
    " ",
  ))
    expect(menu).toContain(`/${name}`);
  expect(menu).not.toMatch(/\/(__|heapdump)/);

  await app.send("!echo $((6 * 7)) | tee answer.txt");
  await app.find({ ...card("done"), text: /by you.*42/ });
  await turn(app, "Please look", "Seen.");
  expect(await lastAsked(world)).toContain("<bash-stdout>42");
  await app.send("/btw what is a quince?");
  await app.find({ css: ".aside", text: "A fruit." });
  await app.screenshot("own-command");

  for (const [command, shown] of [
    ["/help", "Esc Esc"],
    ["/resume", "Please look"],
    ["/rewind", "To before this message"],
    ["/mcp", "no MCP server"],
  ]) {
    await app.send(command);
    await app.find({ ...DIALOG, text: shown });
    await app.press("Esc");
    await app.gone(DIALOG);
  }
  await app.send(`/add-dir ${world.mkdir("home/docs")}`);
  await draft(app).toBe("");
  await app.send("/permissions");
  await app.find({ ...DIALOG, text: /WebFetch your settings.*Bash\(make \*\).*home\/docs/ });
  await app.screenshot("permissions");
  expect(await app.axe()).toEqual([]);
  await app.click(button("Remove Bash(make *)"));
  await app.gone({ ...DIALOG, text: "make" });
  expect(world.read(`${world.home}/.claude/settings.json`)).not.toContain("make");
  await app.press("Esc");

  await app.send("/diff");
  await app.find({ css: ".review" });
  await app.send("/plan");
  await expect.poll(() => app.text({ role: "combobox", name: "Mode" })).toBe("plan");
  expect(await world.api.billedChecks()).toBe(0);
});

test("two sessions stand side by side, and an ask takes no keys from the other", async () => {
  const world = await makeWorld({ fault: "drops_results" });
  world.write(".git/HEAD", "ref: refs/heads/fix-totals\n");
  await world.api.script("left", [
    bash("sh -c 'echo ran >> runs.txt'", { pause: "reply" }),
    say("Left is done."),
  ]);
  await world.api.script("right", [say("Right is done.")]);
  const app = await world.open();
  await app.send("Work on the left");
  await app.find({ css: "[data-session]", text: /left \d+:\d\d.* · fix-totals/ });
  await app.click(button("New session in shop"));
  await app.find("What should Claude work on?");
  await app.click({ ...button("Actions for"), within: { css: "[data-session]", text: "left" } });
  await app.click({ role: "menuitem", name: "Open beside" });
  const other = { css: "[data-pane]:first-child textarea" };
  await app.click(other);

  await world.api.release("reply");
  await app.find({ css: "[data-pane]:last-child .notice-bar" });
  await app.focused(other);
  await app.type("Work on the right");
  await app.press("Enter");
  await app.find({ css: "[data-pane]:first-child", text: "Right is done." });
  await app.screenshot("side-by-side");
  expect([world.runs(), await app.axe()]).toEqual([0, []]);

  await app.click(button("Review"));
  await app.find({ css: "[data-ask][data-armed=true]" });
  await app.press("Enter");
  await app.find("Left is done.");
  await app.click(button("Close this side"));
  await app.gone("Right is done.");
});
