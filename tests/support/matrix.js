// `make soak` runs every combination of routes, dates and versions, of which `make test` runs a sample.

import { CLAUDE_VERSIONS } from "./paths.js";

export const IS_WHOLE_MATRIX = !!process.env.HOLDPOINT_WHOLE_MATRIX;

const [OLD, NEW] = CLAUDE_VERSIONS;

/** Each of these has every version in the whole matrix, and the one that it names in the sample. */
export const SAMPLED_ON_OLD = IS_WHOLE_MATRIX ? CLAUDE_VERSIONS : [OLD];
export const SAMPLED_ON_NEW = IS_WHOLE_MATRIX ? CLAUDE_VERSIONS : [NEW];
