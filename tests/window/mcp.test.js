import { join } from "node:path";
import { expect, test } from "vitest";
import { call, CLAUDE_VERSIONS, makeWorld, ROOT, say } from "../support/index.js";
import { button } from "../support/targets.js";

const SERVER = join(ROOT, "tests/support/mcp-server.js");
const server = (name, text) => ({ css: `.mcp-server[aria-label=${name}]`, text });

test.each(CLAUDE_VERSIONS)(
  "MCP servers are mended, signed in to and answered, with Claude Code %s",
  async (claude) => {
    const world = await makeWorld({ claude });
    const url = await world.daemon(process.execPath, [SERVER, "--http"]).firstLine();
    const late = {
      command: "/bin/sh",
      args: ["-c", `test -e mended && exec "$0" "$1"`, process.execPath, SERVER],
    };
    world.write(
      `${world.home}/.claude.json`,
      JSON.stringify({ mcpServers: { ship: late, wiki: { type: "http", url } } }),
    );
    world.write(`${world.home}/bin/xdg-open`, `#!/bin/sh\necho "$1" > ${world.folder}/opened\n`, {
      mode: 0o755,
    });
    world.env.PATH = `${world.home}/bin:${world.env.PATH}`;
    const deploy = call("mcp__ship__deploy", {});
    await world.api.script("deploy", [deploy, deploy, say("Shipped.")]);
    const app = await world.open();

    await app.send("/mcp");
    await app.find(server("ship", /Failed.*\w+ closed/));
    await app.click({ ...button("Sign in"), within: server("wiki") });
    await expect.poll(() => world.exists("opened") && world.read("opened")).toContain("/authorization");
    await app.screenshot("mcp");
    expect(await app.axe()).toEqual([]);
    const granted = await fetch(world.read("opened").trim(), { redirect: "manual" });
    await app.fill({ name: "The address that your browser ended on" }, granted.headers.get("location"));
    await app.press("Enter");
    await app.find(server("wiki", "Connected"));
    await app.click({ role: "switch", name: "wiki" });
    await app.find(server("wiki", "Off"));
    world.write("mended", "");
    await app.click({ ...button("Reconnect"), within: server("ship") });
    await app.find(server("ship", "Connected"));
    await app.click(button("Close"));

    await app.send("Please deploy");
    await app.find({ css: "[data-ask=elicitation][data-armed=true]", text: "Where should <b>this</b> go?" });
    await app.select({ role: "combobox", name: "Place" }, "staging");
    await app.screenshot("elicitation");
    expect(await app.axe()).toEqual([]);
    await app.click(button("Answer"));
    await app.find({ css: ".tool-card[data-state=done]" });
    await app.click(button("Decline"));
    await app.find("Shipped.");
    const { body } = (await world.api.requests({ kind: "model" })).at(-1);
    const results = body.messages
      .flatMap(({ content }) => content)
      .filter(({ type }) => type === "tool_result");
    expect(results.map(({ content }) => JSON.parse(content[0].text))).toEqual([
      { action: "accept", content: { place: "staging", copies: 2 } },
      { action: "decline" },
    ]);
  },
);
