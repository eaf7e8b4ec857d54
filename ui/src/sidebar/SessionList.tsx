import { useEffect, useEffectEvent, useMemo, useRef } from "react";
import { VList, type VListHandle } from "virtua";
import { useText } from "../i18n";
import { useApp } from "../state";
import { GroupRow, OlderRow } from "./GroupRow";
import { rowsOf, useCollapsed, useOlderShown } from "./rows";
import { SessionRow } from "./SessionRow";
import { useSections } from "./useSections";

const ROW_HEIGHT = 44;

/** Shows each session once, under its folder. */
export function SessionList() {
  const t = useText();
  const { sections, ...pointerHandlers } = useSections();
  const selected = useApp((app) => app.selected);
  const collapsed = useCollapsed();
  const olderShown = useOlderShown();
  const rows = useMemo(() => rowsOf(sections, collapsed, olderShown), [sections, collapsed, olderShown]);

  const foldedIn = sections.find(({ ids, shown }) => ids.includes(selected ?? "", shown))?.key;
  useEffect(() => {
    if (foldedIn) useOlderShown.setState({ [foldedIn]: true });
  }, [foldedIn, selected]);

  const list = useRef<VListHandle>(null);
  const index = rows.findIndex(({ key }) => key === selected);
  const isListed = index >= 0;
  const reveal = useEffectEvent(() => void list.current?.scrollToIndex(index, { align: "nearest" }));
  useEffect(() => {
    if (isListed) reveal();
  }, [selected, isListed]);

  if (rows.length === 0) return <p className="sidebar-empty muted">{t("sidebar-empty")}</p>;
  return (
    <div className="session-list" {...pointerHandlers}>
      <VList ref={list} data={rows} itemSize={ROW_HEIGHT}>
        {(row) => {
          if (row.kind === "session") return <SessionRow key={row.key} id={row.key} />;
          const View = row.kind === "group" ? GroupRow : OlderRow;
          return <View key={row.key} section={row.section} isOpen={row.isOpen} />;
        }}
      </VList>
    </div>
  );
}
