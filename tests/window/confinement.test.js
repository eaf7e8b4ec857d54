// What the page cannot do, and what the home does not hold.

import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { API_KEY, bash, COMPOSER, makeWorld, say } from "../support/index.js";

test("the page loads nothing from outside, runs no inline script and goes nowhere else", async () => {
  const world = await makeWorld();
  const outside = await world.startApi("healthy");
  const app = await world.open();
  await app.focused(COMPOSER);

  await app.run((url) => {
    window.refused = new Set();
    addEventListener("securitypolicyviolation", (event) => window.refused.add(event.effectiveDirective));
    const add = (tag, attributes) =>
      document.body.append(Object.assign(document.createElement(tag), attributes));
    add("img", { src: url });
    add("iframe", { src: url });
    add("link", { rel: "stylesheet", href: url });
    add("script", { textContent: "window.ran = true" });
    fetch(url).catch(() => {});
  }, outside.url);
  await expect
    .poll(() => app.run(() => [...window.refused].sort()))
    .toEqual(["connect-src", "frame-src", "img-src", "script-src-elem", "style-src-elem"]);

  await app.run((url) => {
    window.open(url);
    setTimeout(() => (location.href = url));
  }, outside.url);
  await app.send("anything");
  await app.find("The command ran");

  expect(await app.run(() => [location.protocol, "ran" in window])).toEqual(["tauri:", false]);
  expect(await outside.requests()).toEqual([]);
});

test("the page has none of Tauri's own commands, and opens only web links", async () => {
  const world = await makeWorld();
  const opener = world.write("bin/xdg-open", '#!/bin/sh\necho "$@" >> "$HOME/shop/opened"\n', {
    mode: 0o700,
  });
  const app = await world.open([], { env: { PATH: `${join(opener, "..")}:${world.env.PATH}` } });

  for (const command of ["plugin:window|close", "plugin:dialog|open", "plugin:path|resolve_directory"]) {
    await expect(app.invoke(command)).rejects.toThrow(/not allowed/);
  }
  await expect(app.invoke("open_link", { url: `file://${opener}` })).rejects.toMatchObject({
    code: "not_a_web_link",
  });
  await app.invoke("open_link", { url: `${world.api.url}/a b` });

  await expect.poll(() => world.runs("opened")).toBe(1);
  expect(world.read("opened")).toBe(`${world.api.url}/a%20b\n`);
});

test("the log holds no prompt, reply, command or secret, and the home is its owner's alone", async () => {
  const world = await makeWorld({ config: { env: { ANTHROPIC_CUSTOM_HEADERS: "x-team: walrus-header" } } });
  await world.api.script("walrus", [bash("echo walrus-command >> runs.txt"), say("walrus-reply")]);
  const app = await world.open();
  await app.send("walrus-prompt");
  await app.find("walrus-reply");
  await expect(app.call("tell", { session: "", intent: "walrus-intent" })).rejects.toThrow("walrus-intent");
  await app.kill("SIGTERM");
  expect((await world.cli(["-p", "walrus-print"])).stdout).toBe("walrus-reply\n");

  const log = world.read(join(world.holdpointHome, "logs/holdpoint.log"));
  expect(log.match(/logs: started/g)).toHaveLength(3);
  expect(log).toContain("code=bad_call");
  expect(log).not.toContain("walrus");
  expect(log).not.toContain(API_KEY);

  // WebKit chooses the modes inside its folder, which nobody else can enter.
  const files = readdirSync(world.holdpointHome, { recursive: true }).filter(
    (file) => !file.startsWith("webview/"),
  );
  expect(files.filter((file) => statSync(join(world.holdpointHome, file)).mode & 0o077)).toEqual([]);
});
