import { expect, test } from "vitest";
import { bash, call, makeWorld, say } from "../support/index.js";
import { button, card, CHECKED, IDLE, SERVER_ROW, STEPS } from "../support/targets.js";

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
  await app.click(STEPS);
  await app.find({ css: ".thinking", text: "First a list." });
  await app.click("To-dos: 0 of 1 done");
  await app.find({ css: ".todos li", text: "Count the stock" });
  await app.click(button("Ask a helper"));
  await app.click({ ...STEPS, within: { css: ".subagent" } });
  await app.find({ ...card("done"), text: CHECKED, within: { css: ".subagent" } });
  await app.showStatus();
  await app.find({ role: "region", name: "MCP servers", text: "tickets Failed" });
  await app.find({ ...SERVER_ROW, text: "Enabled" });
  expect(world.runs()).toBe(2);
  expect(await app.axe()).toEqual([]);

  const tasks = { role: "region", name: "Background tasks" };
  await app.click({ ...button("Stop"), within: tasks });
  await app.gone(tasks);
  await app.find({ ...card("done"), text: /sleep 600.*stopped/ });
  await expect
    .poll(() => world.processes().filter(({ command }) => command.includes("sleep 600")))
    .toEqual([]);

  await app.find(IDLE);
  await app.send("/compact");
  await app.find("Conversation compacted");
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
