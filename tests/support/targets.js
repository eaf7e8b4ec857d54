// Parts of the main window, as targets for `app.find`.

/** A command that auto mode always checks, and whose runs `world.runs()` counts. */
export const CHECKED = "sh -c 'echo ran >> runs.txt'";

export const button = (name) => ({ role: "button", name });
export const card = (state) => ({ css: `.tool-card[data-state=${state}]` });
export const ask = (kind) => ({ css: `[data-ask=${kind}]` });

export const NOTICE = { role: "alertdialog" };
/** A notice or another ask that now takes keys and clicks. */
export const ARMED = { css: "[data-ask][data-armed=true]" };
export const CHIP = { css: ".composer-checks" };
export const FOLD = { css: ".notice summary" };
export const IDLE = { css: "[data-activity=idle]" };
/** The line of the first turn whose steps are still folded. */
export const STEPS = { css: ".steps-toggle[aria-expanded=false]" };
export const MODEL = { css: ".composer-model" };
export const MODE = { css: "select[aria-label=Mode]" };
export const SERVER_ROW = { css: ".status-selected .server-row" };
export const TITLE = { css: "h1" };
