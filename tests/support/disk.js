import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { App } from "./app.js";
import { holdpoint } from "./paths.js";

/** Puts Holdpoint's home on a small disk of its own, which only programs started through this object see. */
export async function smallDisk(world, mebibytes = 16) {
  const home = world.holdpointHome;
  const mount = `mount -t tmpfs -o size=${mebibytes}m,mode=700 none "$0" && echo mounted && exec sleep infinity`;
  const owner = world.daemon("unshare", ["--map-root-user", "--mount", "sh", "-c", mount, home]);
  await owner.firstLine();
  const path = `/proc/${owner.pid}/root${home}`;
  cpSync(world.configPath, join(path, "config.json"));
  const namespaces = [`--target=${owner.pid}`, "--user", "--mount", "--preserve-credentials"];
  const enter = [...namespaces, `--wdns=${world.folder}`];
  const exec = (...command) => world.exec("nsenter", [...enter, ...command]);
  const filler = join(path, "filler");
  return {
    /** The home, as the test can reach it. */
    path,
    cli: (args) => exec(holdpoint(), ...args),
    open: (args = [world.folder]) => App.open(world, "nsenter", [...enter, holdpoint(), ...args]),
    /** Has the world's own `cli`, `startCli` and config use this disk from now on. */
    takeOverWorld() {
      const inside = (args, { cwd = world.folder } = {}) => [
        ...namespaces,
        `--wdns=${cwd}`,
        holdpoint(),
        ...args,
      ];
      world.cli = (args, options) => world.exec("nsenter", inside(args, options), options);
      world.startCli = (args, options) => world.spawn("nsenter", inside(args, options), options);
      world.configPath = join(path, "config.json");
    },
    remount: (mode) => exec("mount", "-o", `remount,bind,${mode}`, home),
    free: () => rmSync(filler),
    fill() {
      try {
        writeFileSync(filler, Buffer.alloc((mebibytes + 1) << 20));
      } catch (error) {
        if (error.code !== "ENOSPC") throw error;
      }
    },
  };
}
