// What a seed's world is like at its start.

import { CLAUDE_VERSIONS, ROUTES } from "../support/index.js";
import { BUILT_IN, CLAUDE_CODE } from "./classifiers.js";

const [OLD, NEW] = CLAUDE_VERSIONS;
const PROGRAMS = [{ claude: NEW }, { claude: OLD }, { claude: NEW, date: "2027-03-01 12:00" }];

/** The lengths of the three lists share no factor, so any 30 seeds in a row have every combination. */
export function setupOf(seed) {
  const inTurn = (list) => list.at((seed - 1) % list.length);
  const [route, { claude, date }, classifier] = [ROUTES, PROGRAMS, [CLAUDE_CODE, BUILT_IN]].map(inTurn);
  return {
    seed,
    route,
    claude,
    date,
    classifier,
    hasOwnClassifier: !date,
    fallsBackByItself: !date && (claude === OLD || route !== "anthropic"),
    title: `seed ${seed}: ${route}, ${claude}${date ? " after the date" : ""}, ${classifier}`,
  };
}
