import { ChevronDown, ChevronRight, Plus } from "lucide-react";
import { call } from "../backend";
import { useText } from "../i18n";
import { Badge, IconButton, runOperation } from "../kit";
import { needsYou, openNewSession, useApp, useFolderName } from "../state";
import { type Section, useCollapsed, useOlderShown } from "./rows";

interface Props {
  section: Section;
  isOpen: boolean;
}

function startIn(folder: string) {
  return openNewSession(call("new_session", { folder, profile: null, worktree: false }));
}

export function GroupRow({ section: { key, group, ids }, isOpen }: Props) {
  const t = useText();
  const path = group.kind === "folder" ? group.path : undefined;
  const folder = useFolderName(path ?? "");
  const name = group.kind === "folder" ? folder : t("sidebar-group", { group: group.kind });
  const hiddenWaiting = useApp(({ sessions, live }) => {
    const hidden = isOpen ? [] : ids.flatMap((id) => sessions.get(id) ?? []);
    return hidden.filter((session) => needsYou(session, live.get(session.id))).length;
  });
  return (
    <div className="sidebar-row sidebar-group row">
      <button
        className="grow row eyebrow"
        aria-expanded={isOpen}
        title={path}
        onClick={() => useCollapsed.setState({ [key]: isOpen })}
      >
        {isOpen ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
        <span className="truncate">{name}</span>
        {!isOpen && <span className="sidebar-count">{ids.length}</span>}
        {hiddenWaiting > 0 && <Badge tone="waiting">{t("app-waiting", { count: hiddenWaiting })}</Badge>}
      </button>
      {path && (
        <IconButton
          small
          icon={Plus}
          label={t("sidebar-new-in", { folder: name })}
          onClick={() => void runOperation(["new_session", path], () => startIn(path))}
        />
      )}
    </div>
  );
}

export function OlderRow({ section: { key, ids, shown }, isOpen }: Props) {
  const t = useText();
  return (
    <div className="sidebar-row row">
      <button
        className="grow row muted small"
        aria-expanded={isOpen}
        onClick={() => useOlderShown.setState({ [key]: !isOpen })}
      >
        {isOpen ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
        {t("sidebar-older", { count: ids.length - shown })}
      </button>
    </div>
  );
}
