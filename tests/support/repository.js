import { expect } from "vitest";
import { makeWorld } from "./index.js";

export const COMMIT = "git add -A && git commit -qm";

export async function sh(world, script) {
  const { code, stdout, stderr } = await world.exec("sh", ["-ec", script]);
  expect(code, stderr).toBe(0);
  return stdout;
}

/** A world whose folder is a repository, with a `cart.js` of 100 lines. */
export async function shop(options) {
  const world = await makeWorld({ folder: "my shöp", ...options });
  world.write(`${world.home}/.gitconfig`, "[user]\nname = Test\nemail = test@example.com\n");
  world.write(
    "cart.js",
    Array.from({ length: 100 }, (_, index) => `export const price${index + 1} = sum(items);\n`).join(""),
  );
  await sh(world, `git init -qb main; ${COMMIT} first`);
  return world;
}

/** Puts a program on the PATH that notes its arguments, one a line, in `~/NAME.calls` and then runs `script`. */
export function spy(world, name, script = "") {
  world.write(
    `${world.root}/bin/${name}`,
    `#!/bin/sh\nprintf '%s\\n' "$@" >> "$HOME/${name}.calls"\n${script}\n`,
    { mode: 0o700 },
  );
  world.env.PATH = `${world.root}/bin:${world.env.PATH}`;
  const file = `${world.home}/${name}.calls`;
  return () => (world.exists(file) ? world.read(file).trimEnd().split("\n") : []);
}
