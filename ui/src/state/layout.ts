import { create } from "zustand";
import type { Intent } from "../backend";

export type Panel = "status" | "changes";

export type Dialog =
  | { kind: "palette" | "shortcuts" | "leave" }
  | { kind: "folder"; host: string; from: string; onPick: (folder: string | null) => void }
  | { kind: "rename" | "delete" | "remove_worktree" | "permissions" | "mcp"; session: string }
  | { kind: "take_back"; session: string; message?: string; edit?: boolean }
  | { kind: "end_work"; session: string; intent: Intent }
  | { kind: "quit"; working: number };

// Below these widths a side lies over the session, and starts closed. app.css has the same numbers.
const roomForPanel = matchMedia("(min-width: 1080px)");
const roomForSidebar = matchMedia("(min-width: 760px)");

export const useLayout = create<{ sidebar: boolean; panel: Panel | null; dialog: Dialog | null }>(() => ({
  sidebar: roomForSidebar.matches,
  panel: roomForPanel.matches ? "status" : null,
  dialog: null,
}));

roomForPanel.addEventListener("change", ({ matches }) => showPanel(matches ? "status" : null));
roomForSidebar.addEventListener("change", ({ matches }) => useLayout.setState({ sidebar: matches }));

export const showPanel = (panel: Panel | null) => useLayout.setState({ panel });
export const togglePanel = (panel: Panel) => showPanel(useLayout.getState().panel === panel ? null : panel);
export const toggleSidebar = () => useLayout.setState(({ sidebar }) => ({ sidebar: !sidebar }));
export const showDialog = (dialog: Dialog | null) => useLayout.setState({ dialog });

/** Closes the sides that lie over the session. */
export function uncover() {
  if (!roomForPanel.matches) showPanel(null);
  if (!roomForSidebar.matches) useLayout.setState({ sidebar: false });
}
