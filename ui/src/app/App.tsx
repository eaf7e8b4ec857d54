import { ArrowLeft } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { call, onEvent } from "../backend";
import { ConnectionStatus } from "../connection/lazy";
import { DoctorDialog } from "../doctor/lazy";
import { useText } from "../i18n";
import {
  attempt,
  Button,
  ErrorBoundary,
  modalIsOpen,
  moveFocus,
  ProblemView,
  Toasts,
  TypeAheadField,
} from "../kit";
import { SearchPage } from "../search/SearchPage";
import { SessionView } from "../session/SessionView";
import { SettingsPage } from "../settings/lazy";
import { Sidebar } from "../sidebar/Sidebar";
import { StartPage } from "../start/StartPage";
import { cancelTypeAhead, type Page, showDialog, showPage, useApp, useConnection, useLayout } from "../state";
import { SidePanel } from "../status/SidePanel";
import { TopBar } from "../topbar/TopBar";
import "./app.css";
import { UsagePage } from "../usage/lazy";
import { onShortcut, onWindowKey } from "./commands";
import { Dialogs } from "./Dialogs";

const PAGES = { start: StartPage, settings: SettingsPage, search: SearchPage, usage: UsagePage };

export function App() {
  const ready = useApp((app) => app.ready);
  const selected = useApp((app) => (app.selected && app.sessions.has(app.selected) ? app.selected : null));
  const page = useApp((app) => app.page);
  const sidebar = useLayout((layout) => layout.sidebar);
  const shown = page ? null : selected;
  useWindowEvents();
  const pair = useApp((app) => app.pair);
  useInView(ready ? shown : null, (shown && pair?.find((id) => id !== shown)) ?? null);
  const status = useShowsConnectionStatus(ready) && <ConnectionStatus />;
  if (!ready) return <main className="app-waiting">{status}</main>;
  return (
    <div className="app">
      {sidebar && (
        <ErrorBoundary>
          <Sidebar />
        </ErrorBoundary>
      )}
      <main className="app-main">
        <Problems>{status}</Problems>
        {shown ? (
          <div className="session-panes">
            {(pair ?? [shown]).map((id) => (
              <ErrorBoundary key={id}>
                <SessionView id={id} />
              </ErrorBoundary>
            ))}
          </div>
        ) : (
          <ErrorBoundary key={page}>
            <PageView page={page ?? "start"} canLeave={!!(selected ?? page)} />
          </ErrorBoundary>
        )}
      </main>
      {shown && (
        <ErrorBoundary>
          <SidePanel session={shown} />
        </ErrorBoundary>
      )}
      <TypeAheadField onCancel={cancelTypeAhead} />
      <Dialogs />
      <DoctorDialog />
      <ErrorBoundary>
        <Toasts />
      </ErrorBoundary>
    </div>
  );
}

function PageView({ page, canLeave }: { page: Page; canLeave: boolean }) {
  const t = useText();
  const Content = PAGES[page];
  const area = useRef<HTMLElement>(null);
  // The element that had the focus is gone or far away. If the page has a first field, that has taken it already.
  useEffect(() => {
    if (!modalIsOpen() && !area.current?.contains(document.activeElement)) moveFocus(area.current);
  }, []);
  return (
    <>
      <TopBar>
        {canLeave && (
          <Button variant="quiet" icon={ArrowLeft} onClick={() => showPage(null)}>
            {t("app-back")}
          </Button>
        )}
      </TopBar>
      <section
        ref={area}
        className="app-page"
        tabIndex={-1}
        aria-label={t("app-command", { name: page === "start" ? "newSession" : page })}
      >
        <Content />
      </section>
    </>
  );
}

/** A local service starts before the first screen is ready, so no status is shown for that. */
function useShowsConnectionStatus(ready: boolean) {
  return useConnection(
    ({ host, state: { kind } }) => kind !== "up" && (ready || host !== null || kind === "down"),
  );
}

function Problems({ children }: { children: ReactNode }) {
  const problems = useApp((app) => app.problems);
  return (
    <div className="app-problems stack">
      {children}
      {problems.map((problem, index) => (
        <ProblemView
          key={index}
          problem={problem}
          onDismiss={() => useApp.setState({ problems: problems.toSpliced(index, 1) })}
        />
      ))}
    </div>
  );
}

function useWindowEvents() {
  useEffect(() => {
    const listening = new AbortController();
    addEventListener("keydown", onShortcut, listening);
    addEventListener("keydown", onWindowKey, { signal: listening.signal, capture: true });
    const stops = [
      onEvent((event) => {
        if (event.kind === "confirm_quit") showDialog({ kind: "quit", working: event.working });
        if (event.kind === "confirm_leave") showDialog({ kind: "leave" });
      }),
      () => listening.abort(),
    ];
    return () => stops.forEach((stop) => stop());
  }, []);
}

/** Tells the service which sessions are in view. It sends notifications and unread marks for all others. */
function useInView(session: string | null, beside: string | null) {
  useEffect(() => {
    const seen = (id: string | null) =>
      document.hasFocus() && document.querySelector(`[data-pane="${CSS.escape(id ?? "")}"]`)?.clientWidth
        ? id
        : null;
    const report = () => void attempt(call("set_in_view", { session: seen(session), beside: seen(beside) }));
    const listening = new AbortController();
    addEventListener("focus", report, listening);
    addEventListener("blur", report, listening);
    report();
    const stop = onEvent(({ kind }) => kind === "reconnected" && report());
    return () => {
      listening.abort();
      stop();
    };
  }, [session, beside]);
}
