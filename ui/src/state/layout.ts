import { create } from "zustand";
import type { Intent, Scope } from "../backend";

export type Dialog =
  | { kind: "palette" | "shortcuts" | "leave" }
  | { kind: "folder"; host: string; from: string; onPick: (folder: string | null) => void }
  | { kind: "rename" | "delete" | "remove_worktree" | "permissions" | "mcp"; session: string }
  | { kind: "rewind"; session: string; message?: string; edit?: boolean }
  | { kind: "end_work"; session: string; intent: Intent }
  | { kind: "quit"; working: number };

// Below these widths the panel or sidebar lies over the session, and closes. app.css has the same numbers.
const roomForPanel = matchMedia("(min-width: 1080px)");
const roomForSidebar = matchMedia("(min-width: 760px)");

/** `any` stands for the first scope that has changes. */
export type ReviewScope = Scope | "any";

interface Layout {
  sidebar: boolean;
  status: boolean;
  /** This says, by session, what its review shows. A review takes the column of the status panel. */
  reviews: Record<string, ReviewScope | null>;
  /** The review of this session is to scroll to this file. */
  reviewedFile: { session: string; path: string } | null;
  /** This is the session whose find bar is open. Each request is a new object. */
  finding: { session: string } | null;
  dialog: Dialog | null;
}

export const useLayout = create<Layout>(() => ({
  sidebar: roomForSidebar.matches,
  status: false,
  reviews: {},
  reviewedFile: null,
  finding: null,
  dialog: null,
}));

roomForPanel.addEventListener("change", ({ matches }) => matches || hideStatus());
roomForSidebar.addEventListener("change", ({ matches }) => useLayout.setState({ sidebar: matches }));

export const showReview = (session: string, scope: ReviewScope | null) =>
  useLayout.setState(({ reviews }) => ({ reviews: { ...reviews, [session]: scope } }));

export function showReviewOfFile(session: string, scope: Scope, path: string) {
  showReview(session, scope);
  useLayout.setState({ reviewedFile: { session, path } });
}

export const hideStatus = () => useLayout.setState({ status: false });
export const toggleSidebar = () => useLayout.setState(({ sidebar }) => ({ sidebar: !sidebar }));
export const showDialog = (dialog: Dialog | null) => useLayout.setState({ dialog });

/** Closes the sidebar and the status panel where they lie over the session. */
export function closeOverlayPanels() {
  if (!roomForPanel.matches) hideStatus();
  if (!roomForSidebar.matches) useLayout.setState({ sidebar: false });
}
