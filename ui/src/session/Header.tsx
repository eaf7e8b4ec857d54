import { Activity, FileDiff, FlaskConical, GitBranch, GitFork, SquareTerminal, X } from "lucide-react";
import type { Session } from "../backend";
import { useText } from "../i18n";
import { Badge, IconButton, Menu } from "../kit";
import { RunButton } from "../run/lazy";
import {
  closePane,
  projectOf,
  sessionActions,
  showStatus,
  toggleReview,
  toggleTerminal,
  useApp,
  useFolderName,
  useLayout,
  useTerminals,
} from "../state";
import { TopBar } from "../topbar/TopBar";

export function Header({ session }: { session: Session }) {
  const t = useText();
  const side = useApp((app) => app.pair?.indexOf(session.id) ?? -1);
  const inReview = useLayout((layout) => Boolean(layout.reviews[session.id]));
  const hasTerminal = useTerminals((terminals) => Boolean(terminals[session.id]));
  const folder = useFolderName(projectOf(session));
  const title = session.title || t("session-untitled");
  const branch = session.branch ?? session.worktree?.branch;
  const status = { label: t("app-command", { name: "status" }), icon: Activity, onSelect: showStatus };
  return (
    <TopBar plain={side === 1}>
      <h1 className="session-title truncate">{title}</h1>
      {session.rehearsal ? (
        <Badge tone="accent" icon={FlaskConical}>
          {t("session-scripted")}
        </Badge>
      ) : (
        <span className="session-folder muted truncate" title={session.folder}>
          {folder}
        </span>
      )}
      {branch && (
        <span className="session-branch row muted" title={branch}>
          <GitBranch aria-hidden />
          <span className="truncate">{branch}</span>
        </span>
      )}
      {session.isFork && <Badge icon={GitFork}>{t("session-is-fork")}</Badge>}
      {session.archived && <Badge>{t("session-archived")}</Badge>}
      <span className="grow" />
      <RunButton session={session.id} />
      <IconButton
        icon={SquareTerminal}
        label={t("app-command", { name: "terminal" })}
        aria-pressed={hasTerminal}
        onClick={() => toggleTerminal(session.id)}
      />
      <IconButton
        icon={FileDiff}
        label={t("app-command", { name: "changes" })}
        aria-pressed={inReview}
        onClick={() => toggleReview(session.id)}
      />
      <Menu label={t("session-actions-for", { title })} items={[status, ...sessionActions(session)]} />
      {side >= 0 && (
        <IconButton icon={X} label={t("session-close-side")} onClick={() => closePane(session.id)} />
      )}
    </TopBar>
  );
}
