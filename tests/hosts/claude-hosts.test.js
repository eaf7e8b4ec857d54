// Programs that host Claude Code, from their makers' packages, with `holdpoint` in its place.

import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { checked, HELD, held, worldWith } from "../cli/runs.js";
import { say, until } from "../support/index.js";
import { holdpoint, pinnedHosts, pinnedSdk } from "../support/paths.js";

const packages = join(pinnedHosts(), "node_modules");
const HOSTS = [
  { name: "the Agent SDK for TypeScript", file: "typescript-sdk.js", packages: pinnedSdk() },
  {
    name: "the Agent SDK for Python",
    file: "python-sdk.py",
    packages,
    runner: join(pinnedHosts(), "python/bin/python"),
  },
  { name: "the Agent Client Protocol adapter", file: "acp.js", packages },
  { name: "the AI SDK's provider", file: "ai-sdk.js", packages },
];

describe.for(HOSTS)("$name", ({ file, packages, runner = process.execPath }) => {
  test.for(["healthy", "drops_field"])(
    "runs a command, resumes and cancels behind a %s gateway",
    async (fault) => {
      const world = await worldWith({ fault }, [checked(), say("Counted.")]);
      await world.api.script("again", [checked(), say("Counted again.")]);
      await world.api.script("hold", [HELD, checked()]);
      const programs = world.mkdir("programs");
      cpSync(join(import.meta.dirname, "programs"), programs, { recursive: true });
      world.write(join(programs, "package.json"), '{ "type": "module" }');
      symlinkSync(packages, join(programs, "node_modules"));
      const start = (...args) => world.spawn(runner, [join(programs, file), holdpoint(), ...args]);
      const outcome = async (host) => {
        const { code, stdout, stderr } = await host.result;
        expect(code, stderr).toBe(0);
        return JSON.parse(stdout);
      };

      const { session, ...first } = await outcome(start("count the quinces"));
      expect(first).toEqual({ text: expect.stringMatching(/Counted\.$/), cancelled: false });
      const resumed = await outcome(start("again", session));
      expect(resumed).toEqual({ text: expect.stringMatching(/Counted again\.$/), session, cancelled: false });
      const { body } = (await world.api.requests({ kind: "model", marker: "again" })).at(-1);
      expect(JSON.stringify(body.messages)).toContain("quinces");
      expect([world.runs(), await world.api.billedChecks()]).toEqual([2, fault === "healthy" ? 0 : 2]);

      const host = start("hold", session);
      await held(world);
      host.child.kill("SIGUSR2");
      expect(await outcome(host)).toMatchObject({ cancelled: true });
      await until(() => world.processes().length === 0, "every process to end");
      expect(world.runs()).toBe(2);
    },
  );
});
