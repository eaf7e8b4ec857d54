// What needs a real layout: a long turn fits one screen, and long lists keep the reader's place.

import { expect, test } from "vitest";
import { bash, call, COMPOSER, say, until } from "../support/index.js";
import { COMMIT, sh, shop } from "../support/repository.js";
import { ARMED, button, card, IDLE, MODE, MODEL, STEPS } from "../support/targets.js";
import { Browser } from "./browser.js";

const NAMES = ["basket", "coupon", "invoice", "order", "price", "refund", "shipping", "tax"];
const source = (name) =>
  `import { round } from "./money.js";\n\nexport function ${name}(lines) {\n  return lines.map(round).reduce(add, 0);\n}\n`;

async function expectSound(app, picture) {
  await app.screenshot(picture);
  expect.soft([await app.axe(), await app.complaints()], picture).toEqual([[], []]);
}

/** The text of the first of these elements that is in view at the top of its scrolling list. */
const topmost = (app, list, rows) =>
  app.run(
    (list, rows) => {
      const { top } = document.querySelector(list).getBoundingClientRect();
      return [...document.querySelectorAll(rows)].find((row) => row.getBoundingClientRect().bottom > top + 2)
        ?.innerText;
    },
    list,
    rows,
  );

test("a turn of 27 steps fits one screen, and its eight files stand beside it", async () => {
  const world = await shop({ folder: "shop" });
  const pathOf = (name) => `${world.folder}/src/${name}.js`;
  for (const name of NAMES) world.write(pathOf(name), source(name));
  world.write("test.sh", "! grep -l 'map(round)' src/*.js && echo '14 tests passed'\n");
  await sh(world, `${COMMIT} sums`);
  const change = { old_string: "lines.map(round).reduce(add, 0)", new_string: "round(lines.reduce(add, 0))" };
  await world.api.script("rounding", [
    bash("ls src", { text: "I will look at how the sums are rounded." }),
    bash("sh test.sh"),
    ...NAMES.map((name) => call("Read", { file_path: pathOf(name) })),
    ...NAMES.map((name) => call("Edit", { file_path: pathOf(name), ...change })),
    bash("sh test.sh", { text: "Now the tests.", pause: "tests" }),
    bash("sh -c 'echo eslint: not found; exit 127'"),
    ...NAMES.slice(0, 6).map((name) => bash(`sh -c 'wc -l src/${name}.js'`)),
    bash("git push --force origin main", { flagged: true }),
    say(
      "All eight sums now round **once**, at the end, and the 14 tests pass.\n\nThe linter is not installed.",
    ),
  ]);
  await world.api.script("Install", [bash("npm install --save-dev eslint"), say("Left as it is.")]);
  const app = await Browser.open(world);
  await app.resize(1280, 800);
  await app.send("Fix the rounding in all sums");
  await app.find({ ...STEPS, text: "19 steps" });
  await app.screenshot("turn-running");
  await world.api.release("tests");
  await app.find({ css: ".turn-end", text: /8 files changed.*tax\.js/ });
  await app.find({ ...STEPS, text: "27 steps" });
  expect(await app.all({ css: ".tool-card" })).toHaveLength(2);
  const overflow = (list) => list.scrollHeight - list.clientHeight;
  expect(await app.run(overflow, await app.find({ css: ".transcript-scroller" }))).toBe(0);
  await expectSound(app, "turn");
  await app.click(STEPS);
  await app.find({ ...card("done"), text: "by the server" });
  await expectSound(app, "turn-unfolded");
  await app.click({ css: ".steps-toggle" });

  await app.click(button("order.js"));
  await expect.poll(() => topmost(app, ".review-diff", ".file-head")).toContain("order.js");
  await app.click({ css: '.diff-line[data-file$="order.js"][data-sign="+"]' });
  await app.type("Add a test for an empty order.\n");
  await app.find({ css: ".attachments", text: "order.js:4" });
  await app.click(button("Uncommitted"));
  await app.find({ css: '.diff-line [style*="--shiki"]' });
  await expectSound(app, "turn-review");

  await app.click(MODEL);
  await app.find({ role: "radio", name: "Sonnet" });
  await expectSound(app, "turn-model");
  await app.press("Esc");
  await app.focused(COMPOSER);
  await app.select(MODE, "default");
  await app.send("Install the linter");
  await app.find(ARMED);
  await expectSound(app, "turn-approval");
  world.writeConfig({ language: "de", theme: "dark" });
  await app.resize(560, 560);
  await app.find({ ...ARMED, text: "erlauben" });
  await expectSound(app, "turn-narrow-review");
  await app.press("Esc");
  await app.gone({ css: ".review" });
  await app.find(ARMED);
  await expectSound(app, "turn-narrow");
  await app.type("3not now\n");
  await app.find({ ...card("denied"), text: "not now" });
  await app.find(IDLE);
});

test("a long diff draws only what is in view, and keeps its place while files above it change", async () => {
  const world = await shop();
  const write = (word) =>
    `seq -f '${word} %g' 10000 > long.txt; for n in $(seq 100 399); do seq -f '${word} %g' 9 > f$n.txt; done`;
  await sh(world, `${write("old")}; ${COMMIT} many; ${write("new")}`);
  const app = await Browser.open(world);
  await app.send("/diff");
  await app.click(button(/^301 files/));
  await app.click({ css: ".tree-row", text: "f104.txt" });
  const top = () => topmost(app, ".review-diff", ".file-head");
  await app.find({ css: '.diff-line[data-file$="f104.txt"]' });
  await expect.poll(top).toContain("f104.txt");

  await app.click({ css: '.diff-line[data-file$="f104.txt"]' });
  await sh(world, "seq 50 >> cart.js");
  await app.click(button("Read the changes again"));
  await app.find(button(/^302 files/));
  await expect.poll(top).toContain("f104.txt");

  const scrollToEnd = (list) => list.scrollTo(0, list.scrollHeight);
  const list = await app.find({ css: ".review-diff > *" });
  const atEnd = (target) =>
    expect.poll(() => app.run(scrollToEnd, list).then(() => app.all(target))).toHaveLength(1);
  await atEnd({ css: ".file-toggle", text: "long.txt" });
  await app.click({ css: ".file-toggle", text: "long.txt" });
  await atEnd({ css: ".diff-line", text: "new 10000" });
  expect((await app.all({ css: ".diff-line" })).length).toBeLessThan(100);
});

test("a reader of folded turns finds their place again, and can scroll back to the first", async () => {
  const world = await shop();
  const app = await Browser.open(world);
  const [{ id: session }] = (await app.call("snapshot")).sessions;
  const reads = Array(12).fill(call("Read", { file_path: `${world.folder}/cart.js` }));
  for (let turn = 1; turn <= 8; turn++) {
    await world.api.script(`task-${turn}`, [...reads, say(`Answer ${turn}.\n\n${"More.\n\n".repeat(8)}`)]);
    await app.send(`Do task-${turn}`);
    await app.find(`Answer ${turn}.`);
    await app.find(IDLE);
  }
  await app.reload();
  await app.find("Answer 8.");
  const top = () => topmost(app, ".transcript-scroller", ".transcript-scroller .entry");
  const scroller = await app.find({ css: ".transcript-scroller" });
  // A key moves nothing until enough turns have loaded to scroll.
  await expect.poll(() => app.run((list) => list.scrollTop, scroller)).toBeGreaterThan(500);
  await app.run((list) => list.focus(), scroller);
  await app.press("PAGE_UP");
  await app.find(button("Jump to latest"));
  // The key's glide ends at a place and a time that vary, and only rows near the view are drawn.
  const comesToRestAt = async (list, text) => {
    const entry = [...list.querySelectorAll(".entry")].find(({ innerText }) => innerText.includes(text));
    const distance = () => entry.getBoundingClientRect().top + 20 - list.getBoundingClientRect().top;
    if (!entry || Math.abs(distance()) > 1) return void list.scrollBy(0, entry ? distance() : -200);
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    return Math.abs(distance()) <= 1;
  };
  await until(() => app.run(comesToRestAt, scroller, "Do task-5"), "the view to rest at the fifth turn");

  // The rows are measured anew on each visit, in an order that varies.
  for (let visit = 0; visit < 3; visit++) {
    await app.click(button("Settings"));
    await app.click({ css: `[data-session="${session}"] button` });
    await expect.poll(top).toContain("Do task-5");
  }
  await expect
    .poll(() => app.run(() => document.querySelector(".transcript-scroller").scrollTo(0, 0)).then(top))
    .toContain("Do task-1");
});

test("a search hit stays in view, however long the reply that ends the session below it", async () => {
  const world = await shop();
  const app = await Browser.open(world);
  const words = ["apricot", "bramble", "currant", "damson", "elder"];
  const isInView = (match) => {
    const { top, bottom } = match.getBoundingClientRect();
    const list = document.querySelector(".transcript-scroller").getBoundingClientRect();
    return top >= list.top && bottom <= list.bottom;
  };
  for (const [turn, word] of words.entries()) {
    await world.api.script(word, [say(`${"More.\n\n".repeat(3 ** (turn + 1))}Answer ${turn}.`)]);
    await app.send(`What about ${word}?`);
    await app.find(`Answer ${turn}.`);
    await app.find(IDLE);

    await app.press("ctrl+shift+f");
    await app.fill({ role: "searchbox" }, word);
    await app.click({ css: ".search-hit", text: word });
    // The reply has its full height only once it is drawn.
    await app.find({ css: ".prose p", text: `Answer ${turn}.` });
    const hit = await app.find({ css: ".transcript-scroller .entry", text: `What about ${word}?` });
    await app.run(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    expect(await app.run(isInView, hit), word).toBe(true);
  }
  await app.screenshot("search-hit-above-long-reply");
});
