import { mkdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { ROOT } from "./paths.js";
import { until } from "./until.js";

/** The bus starts no service by itself, so what a test has not started is absent. */
export async function startBus(world) {
  const config = world.write(
    join(world.root, "bus.conf"),
    `<busconfig>
      <type>session</type>
      <listen>unix:path=${world.root}/run/bus</listen>
      <policy context="default"><allow send_destination="*" eavesdrop="true"/><allow eavesdrop="true"/><allow own="*"/></policy>
    </busconfig>`,
  );
  const bus = world.daemon("dbus-daemon", ["--nofork", "--print-address", `--config-file=${config}`]);
  world.env.DBUS_SESSION_BUS_ADDRESS = await bus.firstLine();
}

/** A display of the world's own, with a window manager and, if asked for, a notification daemon. */
export class Desktop {
  #world;

  static async start(world, { dunst = false }) {
    const screen = ["-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"];
    const [display] = await Promise.all([world.daemon("Xvfb", screen).firstLine(), world.bus()]);
    world.env.DISPLAY = `:${display}`;
    await world.daemon("openbox", ["--sm-disable", "--startup", "echo ready"]).firstLine();
    if (dunst) {
      const config = world.write(
        join(world.root, "dunstrc"),
        "[global]\nmarkup=full\nstack_duplicates=no\n[all]\nsummary=*\ntimeout=0\n",
      );
      const daemon = world.daemon("dunst", ["-config", config]);
      await daemon.until(
        async () => (await world.exec("dunstctl", ["is-paused"])).code === 0,
        "its bus name",
      );
    }
    return new Desktop(world);
  }

  constructor(world) {
    this.#world = world;
  }

  async run(command, ...args) {
    const { code, stdout, stderr } = await this.#world.exec(command, args.map(String), {
      cwd: this.#world.mkdir("scenery"),
    });
    if (code !== 0) throw new Error(`${command} ${args.join(" ")} failed: ${stderr}`);
    return stdout.trim();
  }

  xdotool(...args) {
    return this.run("xdotool", ...args);
  }

  /** Waits for a visible window whose title matches, such as a native dialog, and gives its id. */
  window(title) {
    return until(() => this.#visible(title), `a window named ${title}`);
  }

  async #visible(title) {
    return (await this.xdotool("search", "--onlyvisible", "--name", title).catch(() => "")).split("\n")[0];
  }

  /** Presses a key in a native dialog until it closes, because one that is still loading ignores it. */
  async answerDialog(title, key = "Return") {
    const dialog = await this.window(title);
    let nextPress = 0;
    await until(async () => {
      if (performance.now() >= nextPress && (await this.activeWindow()) === dialog) {
        await this.xdotool("key", key);
        // A key pressed while the dialog closes would reach the window behind it.
        nextPress = performance.now() + 5000;
      }
      return !(await this.#visible(title));
    }, `the dialog ${title} to close`);
  }

  activeWindow() {
    return this.xdotool("getactivewindow").catch(() => "");
  }

  clipboard() {
    return this.run("xclip", "-o", "-selection", "clipboard").catch(() => "");
  }

  /** A bare name becomes target/screenshots/NAME.png. Gives the path. */
  async screenshot(name, window = "root") {
    const file = name.endsWith(".png")
      ? name
      : `target/screenshots/${name.replace(/\W+/g, "-").slice(0, 100)}.png`;
    const path = resolve(ROOT, file);
    mkdirSync(dirname(path), { recursive: true });
    await this.run("import", "-silent", "-window", window, path);
    return path;
  }

  async notificationCount() {
    return Number(await this.run("dunstctl", "count", "displayed"));
  }

  clickNotification() {
    return this.run("dunstctl", "action");
  }

  /** Dismisses what dunst shows, and gives all it has ever shown, newest first. */
  async notifications() {
    await this.run("dunstctl", "close-all");
    const history = JSON.parse(await this.run("dunstctl", "history")).data[0];
    return history.map(({ summary, body }) => ({ summary: summary.data, body: body.data }));
  }
}
