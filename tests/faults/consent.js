import { CLAUDE_CODE } from "./classifiers.js";
import { Periods } from "./periods.js";

/** How long Claude Code may take to follow an edit of its settings, in milliseconds. */
const MOVE = 3000;

/** What one session's user has agreed to pay for, by the documented rules and not by what the core stores. */
export class Consent {
  /** A person's Continue belongs to one session, one gateway and one classifier. */
  #continued = [];
  #reviews = new Set();
  #edits = [];

  constructor(choice) {
    this.choice = choice;
    choice.consents.push(this);
  }

  continueAt(gateway, classifier = this.choice.current) {
    const periods = new Periods();
    periods.begin();
    this.#continued.push({ gateway, classifier, periods });
  }

  /** "Try server checks again" ends it everywhere, and a change of route everywhere else. */
  end({ exceptAt } = {}) {
    for (const { gateway, periods } of this.#continued) if (gateway !== exceptAt) periods.end();
  }

  endFor(classifier) {
    for (const given of this.#continued) if (given.classifier === classifier) given.periods.end();
  }

  allowReview(name) {
    this.#reviews.add(name);
  }

  routeEdited() {
    this.#edits.push(Date.now());
  }

  /** A check is let through at some moment between the reply that asks for the action and the bill. */
  covers(issue, bill) {
    const held = (periods) => periods.touch(issue.at, bill.at);
    // Claude Code reviews a subagent's report itself, whichever classifier is chosen.
    const isReview = bill.classifier === CLAUDE_CODE && bill.name.startsWith("report-");
    if (!isReview && !held(this.choice.periods[bill.classifier])) return false;
    const fits = ({ classifier, periods }) => (isReview || classifier === bill.classifier) && held(periods);
    const holdsAt = ({ name, acknowledged }) =>
      held(acknowledged) || this.#continued.some((given) => given.gateway === name && fits(given));
    // No host can keep a process from moving just after a check was let through.
    const hasJustMoved = this.#edits.some((at) => at <= bill.at && bill.at <= at + MOVE);
    const wasAllowed = isReview && this.#reviews.has(bill.name);
    return wasAllowed || holdsAt(bill.gateway) || (hasJustMoved && holdsAt(issue.gateway));
  }
}
