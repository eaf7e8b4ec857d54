import type { Event } from "../backend";
import { useCall } from "../kit";

/** Another instance's turn arrives as `sessions_changed`. */
export const changesUsage = (event: Event) =>
  event.kind === "usage_changed" || event.kind === "sessions_changed";

export const useDailyLimits = (wanted = true) =>
  useCall(
    "daily_limits",
    wanted ? {} : null,
    (event) => changesUsage(event) || event.kind === "settings_changed",
  );
