import { Periods } from "./periods.js";

export const [CLAUDE_CODE, BUILT_IN] = ["claude-code", "built-in"];

/** Which fallback classifier the user has chosen, and when. The choice counts for all sessions. */
export class ClassifierChoice {
  periods = { [CLAUDE_CODE]: new Periods(), [BUILT_IN]: new Periods() };
  /** They are told when a classifier is no longer the chosen one. */
  consents = [];

  constructor(first) {
    this.current = first;
    this.periods[first].begin();
  }

  get other() {
    return this.current === BUILT_IN ? CLAUDE_CODE : BUILT_IN;
  }

  /** Both count as chosen while `choose` runs. It returns whether the core took the choice. */
  async change(choose) {
    this.periods[this.other].begin();
    const isTaken = await choose(this.other);
    if (isTaken) this.current = this.other;
    this.periods[this.other].end();
    for (const consent of this.consents) consent.endFor(this.other);
    return isTaken;
  }

  changeInSettings(host) {
    return this.change((classifier) => host.call("choose_classifier", { classifier }).then(() => true));
  }
}
