import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { error } from "selenium-webdriver";
import { startDriven } from "./driver.js";
import * as page from "./page.js";
import { ROOT } from "./paths.js";
import { until } from "./until.js";

const library = (path) => readFileSync(join(ROOT, "node_modules", path), "utf8");
const QUERIES = library("@testing-library/dom/dist/@testing-library/dom.umd.min.js");
const KEY_NAMES = {
  Enter: "Return",
  Esc: "Escape",
  Backspace: "BackSpace",
  Space: "space",
  ",": "comma",
  "/": "slash",
};
const NOT_YET = [
  error.StaleElementReferenceError,
  error.ElementClickInterceptedError,
  error.ElementNotInteractableError,
];

export const COMPOSER = { css: ".session textarea[data-composer]" };

/**
 * The open window. A target is a text (string or pattern), or `{ role, name, text, css, within }` with any
 * of Testing Library's states, such as `checked`. `name` without `role` finds a field by its label.
 */
export class App {
  static async open(world, command, args, options) {
    const desktop = await world.desktop();
    const app = Object.assign(
      new App(),
      { world, desktop, command },
      await startDriven(world, command, args, options),
    );
    await app.prepare();
    return (world.app = app);
  }

  async prepare() {
    await until(() =>
      this.run(() => location.hostname.endsWith("localhost") && document.readyState === "complete"),
    );
    await this.driver.executeScript(`${QUERIES}\n;(${page.countKeys})()`);
  }

  /** Runs a function in the page and awaits its result. */
  run(script, ...args) {
    return this.driver.executeScript(script, ...args);
  }

  /** Calls the back end as the page does, to set a scene. Rejects with the Problem. */
  async invoke(command, args = {}) {
    const send = (command, args) =>
      window.__TAURI_INTERNALS__.invoke(command, args).then(
        (output) => ({ output }),
        (problem) => ({ problem }),
      );
    const { output, problem } = await this.run(send, command, args);
    if (problem) throw Object.assign(new Error(problem.message?.en ?? problem), { code: problem.code });
    return output;
  }

  call(name, input = {}) {
    return this.invoke("call", { name, input });
  }

  /** What matches right now, without waiting. */
  async all(target) {
    const { within, ...wanted } =
      typeof target === "string" || target instanceof RegExp ? { text: target } : target;
    const [root] = within ? await this.all(within) : [null];
    if (root === undefined) return [];
    const portable = (value) =>
      value instanceof RegExp ? { source: value.source, flags: value.flags } : value;
    const entries = Object.entries(wanted).map(([key, value]) => [key, portable(value)]);
    return this.run(page.query, Object.fromEntries(entries), root);
  }

  /** Retries while the page redraws. */
  #until(target, what, probe) {
    const attempt = () =>
      this.all(target)
        .then(probe)
        .catch((cause) => {
          if (!NOT_YET.some((kind) => cause instanceof kind)) throw cause;
        });
    return until(attempt, `${what} ${inspect(target)}`);
  }

  /** Waits for a match, and gives its WebElement. */
  find(target) {
    return this.#until(target, "a match for", ([element]) => element);
  }

  gone(target) {
    return this.#until(target, "the end of", (elements) => elements.length === 0);
  }

  focused(target) {
    const hasFocus = (...elements) => elements.includes(document.activeElement);
    return this.#until(target, "the focus on", (elements) => this.run(hasFocus, ...elements));
  }

  /** Waits until the target stands still and takes clicks, then clicks once. A click that is lost fails the test. */
  async click(target) {
    await this.#until(target, "a click on", async ([element]) => {
      if (!element || !(await this.run(page.isClickable, element))) return false;
      await this.run(page.aim, element);
      // The driver's refusals, which are tried again, all come before it presses the button.
      await element.click();
      return true;
    });
    // The click may be the one that quits.
    const hit = await this.run(page.hitOrMissed).catch(() => true);
    if (!hit) throw new Error(`The click did not reach ${inspect(target)}`);
  }

  /** Two real clicks on one spot, whatever has come to lie there after `gap` milliseconds. */
  async doubleClick(target, gap) {
    const centre = (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return [x + width / 2, y + height / 2].map(Math.round);
    };
    const spot = await this.#until(
      target,
      "a double click on",
      async ([element]) =>
        element && (await this.run(page.isClickable, element)) && this.run(centre, element),
    );
    await this.desktop.xdotool(
      "mousemove",
      "--window",
      this.window,
      ...spot,
      "click",
      "--repeat",
      2,
      "--delay",
      gap,
      1,
    );
  }

  /** What a target says, or holds if it is a field; by default the whole page. */
  async text(target) {
    if (!target) return this.run(() => document.body.innerText);
    const read = (element) => [
      element.matches("input, textarea, select") ? element.value : element.innerText.replace(/\n$/, ""),
    ];
    return (await this.#until(target, "a match for", ([element]) => element && this.run(read, element)))[0];
  }

  /** Replaces a field's text in one step, as pasting does. */
  fill(target, text) {
    return this.#until(target, "text in", ([field]) => field && this.run(page.replaceText, field, text));
  }

  /** Chooses the option with this value, and waits until the page keeps it. */
  async select(target, value) {
    const option = { css: `option[value="${value}"]` };
    await this.#until(target, `the option ${value} of`, async ([field]) => {
      const [found] = (await field?.findElements(option)) ?? [];
      await found?.click();
      return found;
    });
    await until(async () => (await this.text(target)) === value);
  }

  /** Types key by key, wherever the focus is. */
  type(text) {
    return this.driver.actions().sendKeys(text).perform();
  }

  /** Presses real keys, one after the other: "Enter", "shift+Tab", "ctrl+c", "Down". */
  async press(...chords) {
    for (const chord of chords) {
      const seen = await this.run(() => window.keysSeen);
      await this.desktop.xdotool(
        "key",
        chord.replace(/[^+]+$/, (key) => KEY_NAMES[key] ?? key),
      );
      // The key may be the one that quits.
      const arrived = () => this.run((seen) => window.keysSeen > seen, seen).catch(() => this.program.ended);
      await until(arrived, `the page to see ${chord}`);
    }
  }

  async send(message) {
    await this.fill(COMPOSER, message);
    await this.press("Enter");
  }

  /** Opens the status panel, which starts closed. */
  async showStatus() {
    await this.find({ css: ".session-pane" });
    await this.press("ctrl+i");
    await this.find({ css: ".status-selected" });
  }

  /** Opens the doctor from the status panel. While checks are free, its button is among the details. */
  async checkGateway() {
    const within = { css: ".side-panel" };
    await this.showStatus();
    await this.click({ text: "Details", within });
    await this.click({ role: "button", name: "Check this gateway", within });
  }

  async resize(width, height) {
    await this.desktop.xdotool("windowsize", this.window, width, height);
    await until(() =>
      this.run((width, height) => innerWidth === width && innerHeight === height, width, height),
    );
  }

  async screenshot(name) {
    await this.run(page.twoFrames);
    return this.desktop.screenshot(name, this.window);
  }

  /** The serious and critical findings of axe-core, which should be `[]`. */
  async axe() {
    if (!(await this.run(() => "axe" in window)))
      await this.driver.executeScript(library("axe-core/axe.min.js"));
    return this.run(page.seriousFindings);
  }

  async reload() {
    await this.driver.navigate().refresh();
    await this.prepare();
  }

  /** Asks the window to close, as its close button does. `program.exit` settles if it does. */
  close() {
    return this.desktop.xdotool("key", "alt+F4");
  }

  kill(signal = "SIGKILL") {
    return this.program.kill(signal);
  }

  /** Ends the program and gives its next window, opened with no folder. */
  async restart({ signal = "SIGTERM", args = [] } = {}) {
    await this.kill(signal);
    return App.open(this.world, this.command, args);
  }
}
