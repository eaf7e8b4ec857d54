// Pull requests through the current `gh` and `glab`.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe } from "vitest";
import { testPullRequests } from "../support/forge/suite.js";
import { ROOT } from "../support/index.js";

const bin = join(ROOT, ".cache/forges/bin");

describe.for(["gh", "glab"])("%s", (program) => {
  if (!existsSync(join(bin, program))) throw new Error(`${program} is missing. Run: scripts/pinned-forges`);
  testPullRequests({ program, bin });
});
