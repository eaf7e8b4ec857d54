// What tests import. docs/development.md shows how it is used.

import { onTestFinished } from "vitest";
import { World } from "./world.js";

export { bash, call, ROUTES, say } from "./api.js";
export { COMPOSER } from "./app.js";
export { Client } from "./client.js";
export { dropFiles } from "./drag.js";
export { HostedSession } from "./hosted.js";
export { IS_WHOLE_MATRIX, SAMPLED_ON_NEW, SAMPLED_ON_OLD } from "./matrix.js";
export { CLAUDE_VERSIONS, pinnedClaude, ROOT } from "./paths.js";
export { inTerminal, transcriptOf } from "./terminal.js";
export { until } from "./until.js";
export { API_KEY } from "./world.js";

/** A world that ends with the test. A failed test leaves a picture of its screen in target/screenshots. */
export async function makeWorld(options) {
  const world = new World(options);
  onTestFinished(async ({ task }) => {
    if (task.result?.state === "fail") await world.describeFailure(task.name);
    await world.close();
  });
  await world.start();
  return world;
}
