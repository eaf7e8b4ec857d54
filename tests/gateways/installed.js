import { join } from "node:path";
import { ROOT } from "../support/index.js";

/** The path of something that scripts/pinned-gateways has installed. */
export const installed = (path) => join(ROOT, ".cache/gateways", path);
