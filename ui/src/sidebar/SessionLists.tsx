import { useDeferredValue, useEffect, useEffectEvent, useMemo, useRef } from "react";
import { VList, type VListHandle } from "virtua";
import { useText } from "../i18n";
import { Badge, shortcutLabel } from "../kit";
import { inboxOf, showNextWaiting, useApp } from "../state";
import { GroupRow, InboxRow, SessionRow } from "./Row";
import { rowsOf, useFolded } from "./rows";

const ROW_HEIGHT = 44;

/** Shows the inbox, and below it all sessions by folder. */
export function SessionLists() {
  const t = useText();
  // These values are deferred, so that sorting thousands of sessions never delays a key.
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
          <VList
            data={inbox}
            itemSize={ROW_HEIGHT}
            style={{ height: Math.min(inbox.length, 4.5) * ROW_HEIGHT }}
          >
            {(session) => <InboxRow key={session.id} session={session} />}
          </VList>
        </section>
      )}
      {rows.length === 0 && <p className="sidebar-empty muted">{t("sidebar-empty")}</p>}
      <VList ref={list} className="session-list" data={rows} itemSize={ROW_HEIGHT}>
        {({ key, ...row }) =>
          "session" in row ? <SessionRow key={key} {...row} /> : <GroupRow key={key} id={key} {...row} />
        }
      </VList>
    </>
  );
}
