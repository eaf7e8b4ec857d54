import { ChartColumn, Command, Keyboard, Plus, Search, Settings } from "lucide-react";
import { useDeferredValue, useEffect, useEffectEvent, useMemo, useRef } from "react";
import { VList, type VListHandle } from "virtua";
import { useText } from "../i18n";
import { Badge, Button, IconButton, shortcutLabel, Splitter } from "../kit";
import { inboxOf, showDialog, showNextWaiting, showPage, useApp } from "../state";
import { GroupRow, InboxRow, SessionRow } from "./Row";
import { rowsOf, useFolded } from "./rows";
import "./sidebar.css";

export function Sidebar() {
  const t = useText();
  const page = useApp((app) => app.page);
  const listed = useApp((app) => app.listed);
  return (
    <nav className="sidebar" aria-label={t("sidebar-sessions")}>
      <Splitter name="sidebar" edge="right" min={180} />
      <div className="sidebar-head row">
        <Button
          className="grow"
          icon={Plus}
          title={shortcutLabel("newSession")}
          onClick={() => showPage("start")}
        >
          {t("app-command", { name: "newSession" })}
        </Button>
        <IconButton
          icon={Search}
          label={t("app-command", { name: "search" })}
          aria-pressed={page === "search"}
          onClick={() => showPage("search")}
        />
      </div>
      {listed && <Lists />}
      <div className="sidebar-foot row">
        <IconButton
          icon={Settings}
          label={t("app-command", { name: "settings" })}
          aria-pressed={page === "settings"}
          onClick={() => showPage("settings")}
        />
        <IconButton
          icon={ChartColumn}
          label={t("app-command", { name: "usage" })}
          aria-pressed={page === "usage"}
          onClick={() => showPage("usage")}
        />
        <span className="grow" />
        <IconButton
          icon={Command}
          label={t("app-command", { name: "palette" })}
          onClick={() => showDialog({ kind: "palette" })}
        />
        <IconButton
          icon={Keyboard}
          label={t("app-command", { name: "shortcuts" })}
          onClick={() => showDialog({ kind: "shortcuts" })}
        />
      </div>
    </nav>
  );
}

const ROW = 44;

function Lists() {
  const t = useText();
  // Deferred, so that sorting thousands of sessions never comes before a key.
  const sessions = useDeferredValue(useApp((app) => app.sessions));
  const live = useDeferredValue(useApp((app) => app.live));
  const selected = useApp((app) => app.selected);
  const folded = useFolded();
  const rows = useMemo(() => rowsOf(sessions, live, folded), [sessions, live, folded]);
  const inbox = useMemo(() => inboxOf(sessions, live), [sessions, live]);

  const list = useRef<VListHandle>(null);
  const reveal = useEffectEvent((id: string | null) => {
    const index = rows.findIndex(({ key }) => key === id);
    if (index >= 0) list.current?.scrollToIndex(index, { align: "nearest" });
  });
  useEffect(() => {
    reveal(selected);
  }, [selected]);

  return (
    <>
      {inbox.length > 0 && (
        <section className="inbox" aria-label={t("sidebar-inbox")}>
          <button
            className="inbox-head row"
            title={t("app-command", { name: "nextWaiting" })}
            onClick={showNextWaiting}
          >
            <span className="eyebrow">{t("sidebar-inbox")}</span>
            <Badge tone="waiting">{inbox.length}</Badge>
            <span className="grow" />
            <kbd className="muted">{shortcutLabel("nextWaiting")}</kbd>
          </button>
          <VList data={inbox} itemSize={ROW} style={{ height: Math.min(inbox.length, 4.5) * ROW }}>
            {(session) => <InboxRow key={session.id} session={session} />}
          </VList>
        </section>
      )}
      {rows.length === 0 && <p className="sidebar-empty muted">{t("sidebar-empty")}</p>}
      <VList ref={list} className="session-list" data={rows} itemSize={ROW}>
        {({ key, ...row }) =>
          "session" in row ? <SessionRow key={key} {...row} /> : <GroupRow key={key} id={key} {...row} />
        }
      </VList>
    </>
  );
}
