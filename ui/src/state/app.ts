import { create } from "zustand";
import { call, type Intent, type Live, type Problem, type Session } from "../backend";
import { textNow } from "../i18n";
import { attempt, focusComposer, runOperation, toast } from "../kit";
import { folderName } from "./folders";
import { closeOverlayPanels, hideStatus, showDialog, showReview, useLayout } from "./layout";
import { inboxOf } from "./sessionStatus";

export type Page = "start" | "settings" | "search" | "usage";

interface App {
  /** All that the first screen shows has arrived. */
  ready: boolean;
  /** The list of all other sessions has arrived too. */
  listed: boolean;
  sessions: ReadonlyMap<string, Session>;
  live: ReadonlyMap<string, Live>;
  problems: Problem[];
  selected: string | null;
  /** These two sessions are shown side by side, and one of them is selected. */
  pair: [string, string] | null;
  /** This page is shown in place of the selected session. */
  page: Page | null;
  /** This is the entry to scroll to. Each request is a new object, so the same entry can be asked for twice. */
  jump: { seq: number } | null;
  /** The user has turned to this ask, so it takes the focus although they have a draft. */
  openedAsk: string | null;
}

export const useApp = create<App>(() => ({
  ready: false,
  listed: false,
  sessions: new Map(),
  live: new Map(),
  problems: [],
  selected: null,
  pair: null,
  page: null,
  jump: null,
  openedAsk: null,
}));

export const useSession = (id: string) => useApp((app) => app.sessions.get(id));
/** Returns undefined for a session that has not run since the service started. */
export const useLive = (id: string) => useApp((app) => app.live.get(id));
export const useFolderName = (path: string) => useApp((app) => folderName(app.sessions, path));

export function showSession(id: string, seq?: number) {
  if (seq !== undefined) showReview(id, null);
  useApp.setState(({ pair, selected }) => ({
    selected: id,
    pair: !pair || pair.includes(id) ? pair : pair[0] === selected ? [id, pair[1]] : [pair[0], id],
    page: null,
    jump: seq === undefined ? null : { seq },
  }));
  closeOverlayPanels();
  focusComposer();
}

/** Puts a session next to the selected one. */
export function showBeside(id: string) {
  useApp.setState(({ selected }) => ({ pair: selected && selected !== id ? [selected, id] : null }));
  hideStatus();
  showSession(id);
}

/** Closes one of two sessions that are side by side, and selects the other. */
export function closePane(id: string) {
  const other = useApp.getState().pair?.find((other) => other !== id);
  useApp.setState({ pair: null });
  if (other) showSession(other);
}

/** Shows a session with the focus on what it waits for. */
export function showAsk(id: string) {
  useApp.setState((app) => ({ openedAsk: app.live.get(id)?.asks[0]?.id ?? null }));
  showSession(id);
}

/** Shows the next session in the inbox. */
export function showNextWaiting() {
  const { sessions, live, selected, page } = useApp.getState();
  const inbox = inboxOf(sessions, live);
  const next = inbox[(inbox.findIndex(({ id }) => id === selected && !page) + 1) % inbox.length];
  if (next) showAsk(next.id);
  else toast(textNow()("app-nothing-waits"));
}

/** Shows a session that a call has just made, whose event may still be on its way. */
export function showNewSession(session: Session) {
  useApp.setState(({ sessions }) => ({
    sessions: sessions.has(session.id) ? sessions : new Map(sessions).set(session.id, session),
  }));
  showSession(session.id);
}

/** Shows a page. Null returns to the selected session. */
export function showPage(page: Page | null) {
  useApp.setState({ page, jump: null });
  closeOverlayPanels();
}

/** These would start a second turn or restart if they were sent again before the first has been answered. */
const SENT_ONCE: Intent["kind"][] = [
  "send",
  "send_queue",
  "go_on",
  "restart",
  "use_billed_checks",
  "withdraw",
];

/** Sends an intent to a session, and says whether it was accepted. A refusal is shown as a toast. */
export async function tell(session: string, intent: Intent): Promise<boolean> {
  if (SENT_ONCE.includes(intent.kind))
    return runOperation(["tell", session, intent], () => call("tell", { session, intent }));
  return (await attempt(call("tell", { session, intent }))) !== undefined;
}

/** This is for a button that is about to disappear. The focus moves at once, because the user may type on. */
export function tellAndFocusComposer(session: string, intent: Intent) {
  focusComposer();
  void tell(session, intent);
}

/** Sends an intent that restarts Claude Code. It asks first if the restart would end background work. */
export function tellWithRestart(session: string, intent: Intent) {
  const live = useApp.getState().live.get(session);
  if (live && live.tasks.length + live.schedules > 0) showDialog({ kind: "end_work", session, intent });
  else void tell(session, intent);
}

export function showStatus() {
  showReview(useApp.getState().selected ?? "", null);
  useLayout.setState({ status: true });
}

export function toggleStatus() {
  const { status, reviews } = useLayout.getState();
  if (status && !reviews[useApp.getState().selected ?? ""]) hideStatus();
  else showStatus();
}

export function toggleReview(session = useApp.getState().selected) {
  if (!session) return;
  const isOpen = Boolean(useLayout.getState().reviews[session]);
  showReview(session, isOpen ? null : "any");
  if (isOpen) focusComposer();
}

/** While one of these is open, Esc closes it and does not stop the turn. */
export const useHasReviewOrFind = (session: string) =>
  useLayout(({ reviews, finding }) => Boolean(reviews[session]) || finding?.session === session);

export function closeReviewOrFind(session: string) {
  const { reviews, finding } = useLayout.getState();
  if (reviews[session]) showReview(session, null);
  else if (finding?.session === session) useLayout.setState({ finding: null });
  else return;
  focusComposer();
}
