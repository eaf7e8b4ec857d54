import { call, type Event, type SettingChange } from "../backend";
import { attempt } from "../kit";

export const settingsChanged = (event: Event) => event.kind === "settings_changed";

/** Changes a setting, and shows a failure as a toast. */
export const change = (change: SettingChange) => void attempt(call("change_setting", { change }));
