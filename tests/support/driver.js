import { setTimeout as pause } from "node:timers/promises";
import { WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { reservePort } from "./ports.js";

/** Starts a Tauri program under WebKitWebDriver. It is our child, so its signals and exit code are at hand. */
export async function startDriven(world, command, args, options = {}) {
  const [inspector, port] = [await reservePort(), await reservePort()];
  const env = {
    TAURI_WEBVIEW_AUTOMATION: "true",
    WEBKIT_INSPECTOR_SERVER: `127.0.0.1:${inspector}`,
    ...options.env,
  };
  const program = world.spawn(command, args, { ...options, env });
  await options.beforeDriving?.();
  const server = world.daemon("WebKitWebDriver", [
    "--host=127.0.0.1",
    `--port=${port}`,
    `--target=127.0.0.1:${inspector}`,
  ]);
  program.exit.then(() => server.kill());

  const desktop = await world.desktop();
  const window = await program.until(
    () => desktop.xdotool("search", "--onlyvisible", "--pid", program.pid).catch(() => ""),
    "a window",
  );
  // The driver ends with the program, and Selenium would wait for ever for the rest of a cut answer.
  const client = new HttpClient(`http://127.0.0.1:${port}`);
  const ended = program.exit
    .then(() => pause(1000))
    .then(() => Promise.reject(new Error("The program has ended")));
  ended.catch(() => {});
  const executor = new Executor({ send: (request) => Promise.race([client.send(request), ended]) });
  const driver = await program.until(async () => {
    const driver = WebDriver.createSession(executor, { timeouts: { script: 120_000 } });
    return driver.getSession().then(
      () => ({ driver }),
      () => undefined,
    );
  }, "a WebDriver session");
  return { program, window, ...driver };
}
