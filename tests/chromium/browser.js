import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Key, WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { expect } from "vitest";
import { App } from "../support/app.js";
import { ROOT } from "../support/index.js";
import { reservePort } from "../support/ports.js";
import { PAGE, startBridge } from "./bridge.js";

const KEYS = { ctrl: Key.CONTROL, Esc: Key.ESCAPE, grave: "`" };
const QUIET =
  "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";

/** The page in Chromium, the engine of Windows' web view, with a new session in the project folder. */
export class Browser extends App {
  static async open(world) {
    const bridge = await startBridge(world);
    await bridge.client.call("open_folder", { folder: world.folder });
    const port = await reservePort();
    const server = world.daemon("chromedriver", [`--port=${port}`]);
    await server.until(() => server.stdout.includes("started successfully"), "its port");
    const args = [
      ...QUIET.split(" "),
      "--window-size=1280,900",
      `--user-data-dir=${world.mkdir("chromium")}`,
      `--host-resolver-rules=MAP *.localhost 127.0.0.1:${bridge.port}, MAP * ~NOTFOUND`,
      ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
    ];
    const driver = WebDriver.createSession(new Executor(new HttpClient(`http://127.0.0.1:${port}`)), {
      "goog:chromeOptions": { args },
      "goog:loggingPrefs": { browser: "WARNING" },
    });
    const browser = Object.assign(new Browser(), { world, driver });
    await driver.get(PAGE);
    await browser.prepare();
    return (world.app = browser);
  }

  async press(...chords) {
    for (const chord of chords) {
      const keys = chord.split("+").map((name) => KEYS[name] ?? Key[name.toUpperCase()] ?? name);
      const actions = this.driver.actions();
      keys.forEach((key) => actions.keyDown(key));
      keys.reverse().forEach((key) => actions.keyUp(key));
      await actions.perform();
    }
  }

  /** Gives the page this size, whatever the browser's own bars take. */
  async resize(width, height) {
    const [across, down] = await this.run(() => [outerWidth - innerWidth, outerHeight - innerHeight]);
    await this.driver
      .manage()
      .window()
      .setRect({ width: width + across, height: height + down });
  }

  async screenshot(name) {
    const folder = join(ROOT, "target/screenshots");
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `chromium-${name}.png`), await this.driver.takeScreenshot(), "base64");
  }

  /** What the page has thrown or logged, and what its policy has refused. */
  async complaints() {
    const messages = (await this.driver.manage().logs().get("browser")).map(({ message }) => message);
    // The page adopts the rules of xterm.js's refused `<style>` elements.
    return messages.filter((message) => !/\/terminal-.* Applying inline style/.test(message));
  }
}

/** Takes a picture, and expects no finding of axe and no complaint of the page. */
export async function expectSound(app, picture) {
  await app.screenshot(picture);
  expect([await app.axe(), await app.complaints()], picture).toEqual([[], []]);
}
