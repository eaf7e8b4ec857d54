import { ArrowLeft } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { call, onEvent } from "../backend";
import { ConnectionStatus } from "../connection/lazy";
import { DoctorDialog } from "../doctor/lazy";
import { useText } from "../i18n";
import { attempt, Button, ErrorBoundary, modalIsOpen, onModalClosed, ProblemView, Toasts } from "../kit";
import { SearchPage } from "../search/lazy";
import { SessionView } from "../session/SessionView";
import { SettingsPage } from "../settings/lazy";
import { Sidebar } from "../sidebar/Sidebar";
import { StartPage } from "../start/StartPage";
import { focusComposer, type Page, showDialog, showPage, useApp, useConnection, useLayout } from "../state";
import { SidePanel } from "../status/SidePanel";
import { TopBar } from "../topbar/TopBar";
import "./app.css";
import { UsagePage } from "../usage/lazy";
import { onShortcut } from "./commands";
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
  // What had the focus is gone or far away. A page's own first field takes it from here.
  useEffect(() => {
    if (!modalIsOpen() && !area.current?.contains(document.activeElement)) area.current?.focus();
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

/** A local service is there before the first screen is, so its start needs none. */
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
    const stops = [
      onModalClosed(focusComposer),
      onEvent((event) => {
        if (event.kind === "confirm_quit") showDialog({ kind: "quit", working: event.working });
        if (event.kind === "confirm_leave") showDialog({ kind: "leave" });
      }),
      () => listening.abort(),
    ];
    return () => stops.forEach((stop) => stop());
  }, []);
}

/** The core notifies about, and marks as unread, whatever happens out of view. */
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
