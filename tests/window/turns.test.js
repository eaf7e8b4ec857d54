import { expect, test } from "vitest";
import { bash, call, COMPOSER, makeWorld, say } from "../support/index.js";
import { ARMED, ask, button, card, CHECKED, IDLE, MODE, SERVER_ROW } from "../support/targets.js";

test("approvals: deny with a reason, withdrawn by Stop, once, and always", async () => {
  const world = await makeWorld();
  await world.api.script("disguise", [bash(`${CHECKED} # \u202Esl\u202C\u200B`), say("Left alone.")]);
  await world.api.script("install", [...Array(3).fill(bash("git init one")), say("Installed.")]);
  const app = await world.open();
  await app.select(MODE, "default");

  await app.send("A disguise");
  expect(await app.text(ask("approval"))).toContain(`${CHECKED} # U+202EslU+202CU+200B`);
  expect(await app.axe()).toEqual([]);
  await app.fill({ name: "Reason for denying" }, "Not in this folder");
  await app.press("Enter");
  await app.find("Left alone.");
  await world.api.waitFor({ contains: "Not in this folder" });
  expect(await app.text(card("denied"))).toContain("by you");

  await app.send("The disguise again");
  await app.find(ask("approval"));
  await app.click(button("Stop"));
  await app.gone(ask("approval"));
  await app.find(IDLE);
  expect(world.runs()).toBe(0);

  await app.send("Please install");
  await app.find(ARMED);
  await app.press("Enter");
  await app.find(card("done"));
  await app.click(button("Always allow"));
  await app.find("Installed.");
  expect(await app.all({ ...card("done"), text: "by you" })).toHaveLength(2);
  expect(await app.all(card("done"))).toHaveLength(3);
  await app.focused(COMPOSER);
});

test("questions and plans", async () => {
  const world = await makeWorld();
  const options = (...labels) => labels.map((label) => ({ label, description: `Use ${label}` }));
  const questions = [
    {
      question: "Which database?",
      header: "Storage",
      multiSelect: false,
      options: options("SQLite", "Postgres"),
    },
    { question: "Which checks?", header: "Checks", multiSelect: true, options: options("Lint", "Types") },
  ];
  const plan = call("ExitPlanMode", {});
  await world.api.script("design", [call("AskUserQuestion", { questions }), plan, plan, say("Building.")]);
  const app = await world.open();
  await app.select(MODE, "plan");

  await app.send("Please design it");
  // Claude Code shows the plan from a file whose name it makes up.
  const request = JSON.stringify(await world.api.waitFor({ marker: "design" }));
  world.write(/\/[\w/-]+\/\.claude\/plans\/[\w-]+\.md/.exec(request)[0], "## Steps\n\n1. Add the table");
  await app.click({ role: "radio", name: "Postgres" });
  await app.click({ role: "checkbox", name: "Lint" });
  await app.click({ role: "checkbox", name: "Types" });
  expect(await app.axe()).toEqual([]);
  await app.click(button("Answer"));
  await world.api.waitFor({ contains: "Lint, Types" });

  await app.find({ role: "heading", name: "Steps", within: ask("plan") });
  expect(await app.axe()).toEqual([]);
  await app.fill({ name: "What should change" }, "Add an index too");
  await app.click(button("Keep planning"));
  await world.api.waitFor({ contains: "Add an index too" });
  await app.find(card("denied"));
  await app.click(button("Start in auto mode"));
  await app.find("Building.");
  await expect.poll(() => app.text(MODE)).toBe("auto");
});

test("thinking, to-dos, a subagent, a background task, a retry, MCP and compaction", async () => {
  const world = await makeWorld({ env: { CLAUDE_CODE_ENABLE_TODO_TOOLS: "1" } });
  world.write(
    `${world.home}/.claude.json`,
    JSON.stringify({ mcpServers: { tickets: { command: "/bin/false" } } }),
  );
  await world.api.script("helper-task", [bash(CHECKED), say("The helper is done.")]);
  await world.api.script("everything", [
    call(
      "TaskCreate",
      { subject: "Count the stock", description: "Count" },
      { thinking: "First a list.", fail: { status: 529, times: 2 } },
    ),
    bash(CHECKED),
    call("Agent", { description: "Ask a helper", prompt: "helper-task", run_in_background: false }),
    call("Bash", { command: "sleep 600", description: "Watch the files", run_in_background: true }),
    say("All of it."),
  ]);
  const app = await world.open();
  await app.find(IDLE);
  await app.run(() => {
    const line = document.querySelector(".progress");
    window.progress = "";
    new MutationObserver(() => (window.progress += line.textContent)).observe(line, {
      childList: true,
      characterData: true,
      subtree: true,
    });
  });

  await app.send("Do everything");
  await app.find("All of it.");
  expect(await app.run(() => window.progress)).toMatch(/The API answered 529\. Retry \d of \d+/);
  await app.find({ css: ".thinking", text: "First a list." });
  await app.click("To-dos: 0 of 1 done");
  await app.find({ css: ".todos li", text: "Count the stock" });
  await app.click(button("Ask a helper"));
  await app.find({ ...card("done"), text: CHECKED, within: { css: ".subagent" } });
  await app.find({ role: "region", name: "MCP servers", text: "tickets Failed" });
  await app.find({ ...SERVER_ROW, text: "Enabled" });
  expect(world.runs()).toBe(2);
  expect(await app.axe()).toEqual([]);

  const tasks = { role: "region", name: "Background tasks" };
  await app.click({ ...button("Stop"), within: tasks });
  await app.gone(tasks);
  await expect
    .poll(() => world.processes().filter(({ command }) => command.includes("sleep 600")))
    .toEqual([]);

  await app.find(IDLE);
  await app.send("/compact");
  await app.find("Conversation compacted");
});

test("an edit shows as a diff and can be rewound", async () => {
  const world = await makeWorld();
  const file_path = world.write("price.js", "const price = 1;\n");
  await world.api.script("raise", [
    call("Read", { file_path }),
    call("Edit", { file_path, old_string: "price = 1", new_string: "price = 2" }),
    say("Raised."),
  ]);
  const app = await world.open();
  await app.send("Please raise it");
  await app.find("Raised.");
  await app.find({ css: ".diff-line[data-sign='+']", text: "price = 2" });
  await app.find({ ...card("done"), text: /Edit.*no check needed/ });

  await app.find(IDLE);
  await app.click(button("Rewind"));
  await app.click({ role: "radio", name: /^Files/ });
  const dialog = { role: "dialog" };
  await app.find({ ...dialog, text: "price.js" });
  expect(world.read("price.js")).toBe("const price = 2;\n");
  await app.click({ ...button("Rewind files"), within: dialog });
  await app.gone(dialog);
  expect(world.read("price.js")).toBe("const price = 1;\n");
  await app.focused(COMPOSER);
});

test("output stays text: no HTML, no remote image, no link but http(s)", async () => {
  const world = await makeWorld();
  const html = `<img src=x onerror="document.title='ran'"><b id=bold>bold</b>`;
  world.write("page.html", html);
  const links = `![logo](${world.api.url}/logo.png) [script](javascript:void(0)) [file](file://${world.folder}) [docs](${world.api.url}/docs)`;
  await world.api.script("show", [
    bash("cat page.html"),
    say([html, links, "```rust\nfn main() {}\n```"].join("\n\n")),
  ]);
  const app = await world.open();
  await app.send(`Please show ${html}`);
  await app.find({ css: ".prose pre span[style*=keyword]", text: "fn" });

  expect((await app.text({ css: ".transcript" })).split(html)).toHaveLength(4);
  expect(await app.run(() => document.querySelectorAll("img, #bold").length)).toBe(0);
  expect(await app.run(() => [...document.links].map(({ href }) => href))).toEqual([
    `${world.api.url}/logo.png`,
    `${world.api.url}/docs`,
  ]);
  expect(await app.axe()).toEqual([]);
});

test("the view follows a turn, but never while the user reads above", async () => {
  const world = await makeWorld();
  const lines = (word) => Array.from({ length: 60 }, (_, line) => `${word} ${line}.`).join("\n\n");
  const slow = { chunks: 20, everyMs: 10 };
  await world.api.script("story", [
    bash(CHECKED, { text: lines("Early"), slow, pause: "reading" }),
    say(lines("Late"), { slow }),
  ]);
  const app = await world.open();
  const view = () =>
    app.run(() => {
      const { scrollTop, scrollHeight, clientHeight } = document.querySelector(".transcript-scroller");
      return { top: scrollTop, atEnd: scrollHeight - scrollTop - clientHeight < 2 };
    });
  await app.send("Tell a story");
  await app.find(card("checking"));
  await app.find({ css: ".prose p", text: "Early 59." });
  await expect.poll(view).toMatchObject({ atEnd: true });
  const { top } = await view();

  await app.desktop.xdotool("mousemove", "--window", app.window, 600, 300, "click", "--repeat", 3, 4);
  await app.find(button("Jump to latest"));
  await world.api.release("reading");
  await app.find(IDLE);
  expect((await view()).top).toBeLessThan(top);

  await app.click(button("Jump to latest"));
  await app.find("Late 59.");
  await expect.poll(view).toMatchObject({ atEnd: true });

  // The list's own correction, once it has measured an entry, is not the reader.
  await app.run(() => (document.querySelector(".transcript-scroller").scrollTop -= 40));
  await world.api.script("sequel", [say(lines("Last"), { slow })]);
  await app.call("tell", {
    session: (await app.call("snapshot")).sessions[0].id,
    intent: { kind: "send", text: "A sequel", images: [] },
  });
  await app.find("Last 59.");
  await expect.poll(view).toMatchObject({ atEnd: true });

  const bar = await app.run(() => {
    const { right, bottom } = document.querySelector(".transcript-scroller").getBoundingClientRect();
    return [Math.round(right - 4), Math.round(bottom - 20)];
  });
  // The scroll bar appears under a pointer that rests. The drag is over before the view has moved.
  const drag = ["mousemove", "--window", app.window, ...bar, "sleep", 0.3, "mousedown", 1];
  await expect
    .poll(async () => {
      await app.desktop.xdotool(...drag, "mousemove_relative", "--", 0, -15, "mouseup", 1);
      return view();
    })
    .toMatchObject({ atEnd: false });
  await app.find(button("Jump to latest"));
});
