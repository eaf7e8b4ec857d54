// Decides what each kind of notice says, and what its first button agrees to.

import type { Answer, Notice } from "../backend";
import type { Translate } from "../i18n";

export interface NoticeContent {
  title: string;
  cause: string;
  /** There is no first button if auto mode has no check to go on with. */
  first?: { label: string; answer: Answer };
}

/** `eligible` means that the doctor has found, since the notice opened, that server checks work on this route. */
export function noticeContentOf(t: Translate, notice: Notice, eligible: boolean): NoticeContent {
  const { cause, gateway, builtIn, forbidden } = notice;
  const route = gateway ? "gateway" : "unnamed";
  const free: NoticeContent["first"] = {
    label: t("notice-continue-free"),
    answer: { kind: "try_server_checks" },
  };
  const billed: NoticeContent["first"] = { label: t("notice-continue"), answer: { kind: "continue" } };
  if (cause.kind === "restart_needed")
    return { title: t("notice-title-restart"), cause: t("notice-restart"), first: free };
  if (cause.kind === "review") {
    if (forbidden) return { title: t("notice-title-review"), cause: t("notice-review-forbidden") };
    return {
      title: t("notice-title-review"),
      cause: t("notice-reviewed"),
      first: { ...billed, label: t("notice-continue-review") },
    };
  }
  if (eligible)
    return {
      title: t("notice-title-fixed"),
      cause: t("notice-fixed", { route, gateway: gateway ?? "" }),
      first: free,
    };
  if (forbidden) {
    return {
      title: t("notice-title-unchecked"),
      cause: t("notice-forbidden", { route, gateway: gateway ?? "" }),
    };
  }
  if (cause.kind === "daily_limit") {
    const first = { ...billed, label: t("notice-continue-once") };
    return {
      title: t("notice-title-limit"),
      cause: notice.limitIsManaged
        ? t("notice-daily-limit-managed", { limit: cause.limit })
        : t("notice-daily-limit", { route, gateway: gateway ?? "", limit: cause.limit }),
      first,
    };
  }
  if (cause.kind === "classifier_gone" && !builtIn) {
    return {
      title: t("notice-title-unchecked"),
      cause: t("notice-classifier-gone", { route, gateway: gateway ?? "" }),
    };
  }
  return {
    title: t("notice-title-billed"),
    cause: t("notice-fallback", { route, gateway: gateway ?? "" }),
    first: billed,
  };
}
