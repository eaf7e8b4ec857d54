import { Periods } from "./periods.js";

/** How long Claude Code may take to follow an edit of its settings, in milliseconds. */
const MOVE = 3000;

/** What one session's user has agreed to pay for, by the documented rules and not by what the core stores. */
export class Consent {
  /** By gateway. A person's Continue belongs to one session and one route. */
  #continued = new Map();
  #reviews = new Set();
  #edits = [];

  continueAt(gateway) {
    if (!this.#continued.has(gateway)) this.#continued.set(gateway, new Periods());
    this.#continued.get(gateway).begin();
  }

  /** "Try server checks again" ends it everywhere, and a change of route everywhere else. */
  end({ exceptAt } = {}) {
    for (const [gateway, periods] of this.#continued) if (gateway !== exceptAt) periods.end();
  }

  allowReview(name) {
    this.#reviews.add(name);
  }

  routeEdited() {
    this.#edits.push(Date.now());
  }

  /** A check is let through at some moment between the reply that asks for the action and the bill. */
  covers(issue, bill) {
    const holdsAt = (gateway) =>
      [gateway.acknowledged, this.#continued.get(gateway.name)].some((given) =>
        given?.touch(issue.at, bill.at),
      );
    // No host can keep a process from moving just after a check was let through.
    const hasJustMoved = this.#edits.some((at) => at <= bill.at && bill.at <= at + MOVE);
    return this.#reviews.has(bill.name) || holdsAt(bill.gateway) || (hasJustMoved && holdsAt(issue.gateway));
  }
}
