// What there is to say of a pull request, for its session's row, the review and the question before a merge.

import {
  CircleCheck,
  CircleDashed,
  CircleX,
  CloudOff,
  GitCompareArrows,
  GitMerge,
  GitPullRequestClosed,
  GitPullRequestDraft,
  type LucideIcon,
  MessageSquare,
  TriangleAlert,
  UserCheck,
  UserPen,
} from "lucide-react";
import type { PullRequest } from "../backend";
import type { Translate } from "../i18n";
import type { Tone } from "../kit";

export interface Fact {
  icon: LucideIcon;
  tone: Tone;
  text: string;
}

export const numberOf = ({ number, repository }: PullRequest) =>
  `${repository.program === "glab" ? "!" : "#"}${number}`;

function checksFact({ checks: { failed, pending, passed } }: PullRequest, t: Translate): Fact | false {
  if (failed > 0) return { icon: CircleX, tone: "danger", text: t("pull-checks-failed", { count: failed }) };
  if (pending > 0)
    return { icon: CircleDashed, tone: "accent", text: t("pull-checks-pending", { count: pending }) };
  return passed > 0 && { icon: CircleCheck, tone: "ok", text: t("pull-checks-passed", { count: passed }) };
}

/** No fact hides another, so green checks never stand alone beside an outdated branch. */
export function factsOf(request: PullRequest, t: Translate): Fact[] {
  const { state, base, review, unresolvedThreads: count } = request;
  if (state === "merged") return [{ icon: GitMerge, tone: "ok", text: t("review-merged", { base }) }];
  if (state === "closed") return [{ icon: GitPullRequestClosed, tone: "neutral", text: t("pull-closed") }];
  const isApproved = review === "approved";
  const facts: (Fact | false)[] = [
    request.isDraft && { icon: GitPullRequestDraft, tone: "neutral", text: t("pull-is-draft") },
    checksFact(request, t),
    count > 0 && { icon: MessageSquare, tone: "accent", text: t("pull-unresolved", { count }) },
    request.hasConflicts && { icon: TriangleAlert, tone: "danger", text: t("pull-conflicts", { base }) },
    request.isBehind &&
      !request.hasConflicts && { icon: GitCompareArrows, tone: "neutral", text: t("pull-behind", { base }) },
    review !== null && {
      icon: isApproved ? UserCheck : UserPen,
      tone: isApproved ? "ok" : review === "required" ? "neutral" : "danger",
      text: t("pull-review", { review }),
    },
    request.problem !== null && { icon: CloudOff, tone: "neutral", text: t("pull-not-current") },
  ];
  return facts.filter((fact) => fact !== false);
}
