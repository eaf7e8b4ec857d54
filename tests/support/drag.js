import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { until } from "./until.js";

/** Drags files with the real pointer from another program's window onto a target in the page. */
export async function dropFiles(app, target, files) {
  const { world, desktop } = app;
  const program = join(world.root, "drag-source");
  const compile = 'cc -o "$0" "$1" $(pkg-config --cflags --libs gtk+-3.0)';
  await desktop.run("sh", "-c", compile, program, join(import.meta.dirname, "drag-source.c"));
  world.daemon(
    program,
    files.map((file) => pathToFileURL(file).href),
  );
  const source = await desktop.window("^Files$");

  const { x, y, width, height } = await (await app.find(target)).getRect();
  await app.run(() => {
    window.dragsSeen = 0;
    addEventListener("dragover", () => (window.dragsSeen += 1), true);
  });
  await desktop.xdotool(
    "mousemove",
    "--window",
    source,
    50,
    30,
    "mousedown",
    1,
    "mousemove_relative",
    20,
    20,
  );
  let wiggle = 0;
  await until(async () => {
    const point = [x + width / 2 + (wiggle++ % 2), y + height / 2].map(Math.round);
    await desktop.xdotool("mousemove", "--window", app.window, ...point);
    return app.run(() => window.dragsSeen > 2);
  }, "the drag to reach the page");
  await desktop.xdotool("mouseup", 1);
}
