// Looks at one screen in both languages and themes, narrow and wide.

import { setTimeout as pause } from "node:timers/promises";
import { expect } from "vitest";

const WIDE = [1280, 800];
const NARROW = [560, 560];
/** The last is the one that the tour goes on in. */
const LOOKS = [
  ["de", "light", WIDE],
  ["de", "dark", NARROW],
  ["en", "light", NARROW],
  ["en", "dark", WIDE],
  ["en", "light", WIDE],
];
const CONTROLS = "button, a[href], input, select, textarea, summary";

/** In the page: the controls that stick out sideways, where no scroller leads to them. */
function cutOff(controls) {
  const scrolls = (element) =>
    element && (/auto|scroll/.test(getComputedStyle(element).overflowX) || scrolls(element.parentElement));
  return [...document.querySelectorAll(controls)]
    .filter((control) => control.getBoundingClientRect().right > innerWidth + 1 && !scrolls(control))
    .map((control) => control.outerHTML.slice(0, 160));
}

/** In the page: notes where the focus is, and says whether it has been there before. */
function visit() {
  return window.visited.size === window.visited.add(document.activeElement).size;
}

/** In the page: the controls that Tab has not reached. Arrow keys lead within radios and what has no tab stop. */
function unreached(controls) {
  const root = document.querySelector("dialog[open], [role=alertdialog]") ?? document;
  const inView = (control) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    return width > 1 && control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  };
  return [...root.querySelectorAll(controls)]
    .filter(
      (control) =>
        inView(control) &&
        !control.matches(":disabled, [type=radio], [tabindex='-1']") &&
        !window.visited.has(control),
    )
    .map((control) => control.outerHTML.slice(0, 160));
}

/** `picture` names the manual's picture of this screen. `tab: false` is for a screen in which Tab has its own meaning. */
export async function inspect(app, name, { picture, tab = true } = {}) {
  await app.desktop.xdotool("mousemove", 1599, 999);
  for (const [language, theme, size] of LOOKS) {
    app.world.writeConfig({ language, theme });
    await app.resize(...size);
    await app.find({ css: `:root[lang=${language}][data-theme=${theme}] main` });
    // Transitions, and lists that measure their rows.
    await pause(400);
    const look = `${name}-${language}-${theme}-${size[0]}`;
    await app.screenshot(`target/screenshots/tour/${look}.png`);
    expect.soft([...(await app.axe()), ...(await app.run(cutOff, CONTROLS))], look).toEqual([]);
  }
  if (picture) await app.screenshot(`docs/images/${picture}.png`);
  if (!tab) return;
  const before = await app.run(() => ((window.visited = new Set()), document.activeElement));
  // The way round can pass a stop twice, where it leaves the page and comes back.
  for (let repeats = 0; repeats < 3; repeats += await app.run(visit))
    await app.desktop.xdotool("key", "Tab", "sleep", 0.05);
  expect.soft(await app.run(unreached, CONTROLS), `${name} by keyboard`).toEqual([]);
  await app.run((element) => element.focus(), before);
}
