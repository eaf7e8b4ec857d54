// What each kind of notice says, and what its first button agrees to.

import type { Answer, Notice } from "../backend";
import type { useText } from "./noticeText";

type Words = ReturnType<typeof useText>;

interface Offer {
  title: string;
  cause: string;
  /** None where auto mode has no check to go on with. */
  first?: { label: string; answer: Answer };
}

/** `eligible`: the doctor has found, since the notice opened, that server checks work on this route. */
export function offerOf(t: Words, { cause, gateway, builtIn }: Notice, eligible: boolean): Offer {
  const free: Offer["first"] = { label: t.continueFree, answer: { kind: "try_server_checks" } };
  const billed: Offer["first"] = { label: t.continue, answer: { kind: "continue" } };
  if (cause.kind === "restart_needed") return { title: t.title.restart, cause: t.restart, first: free };
  if (cause.kind === "review") {
    return { title: t.title.review, cause: t.reviewed, first: { ...billed, label: t.continueReview } };
  }
  if (eligible) return { title: t.title.fixed, cause: t.fixed(gateway), first: free };
  if (cause.kind === "daily_limit") {
    const first = { ...billed, label: t.continueOnce };
    return { title: t.title.limit, cause: t.dailyLimit(gateway, cause.limit), first };
  }
  if (cause.kind === "classifier_gone" && !builtIn) {
    return { title: t.title.unchecked, cause: t.classifierGone(gateway) };
  }
  return { title: t.title.billed, cause: t.fallback(gateway), first: billed };
}
