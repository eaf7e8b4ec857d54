import {
  ChevronDown,
  ChevronRight,
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CirclePause,
  CircleQuestionMark,
  CircleSlash,
  Columns2,
  Flag,
  GitBranch,
  GitFork,
  ListChecks,
  type LucideIcon,
  MessageSquare,
  Play,
  Plus,
  ShieldQuestionMark,
  SquareTerminal,
} from "lucide-react";
import { memo } from "react";
import { call, type Session } from "../backend";
import { useFormat, useText } from "../i18n";
import { IconButton, Menu, runOperation, type Tone } from "../kit";
import {
  openNewSession,
  projectOf,
  sessionActions,
  type SessionStatus,
  sessionStatusOf,
  showAsk,
  showBeside,
  showSession,
  tell,
  useApp,
  useFolderName,
} from "../state";
import { type Group, useFolded } from "./rows";

const APPEARANCES: Record<SessionStatus, [LucideIcon, Tone]> = {
  notice: [CirclePause, "waiting"],
  approval: [ShieldQuestionMark, "waiting"],
  questions: [CircleQuestionMark, "waiting"],
  elicitation: [CircleQuestionMark, "waiting"],
  plan: [ListChecks, "waiting"],
  trust: [ShieldQuestionMark, "waiting"],
  finished: [CircleCheck, "waiting"],
  failed: [CircleAlert, "danger"],
  blocked: [Flag, "danger"],
  interrupted: [CircleSlash, "neutral"],
  working: [CircleDashed, "accent"],
  idle: [MessageSquare, "neutral"],
};

const useSessionStatus = (session: Session) =>
  useApp((app) => sessionStatusOf(session, app.live.get(session.id)));

function StatusIcon({ session, standing }: { session: Session; standing: SessionStatus }) {
  const t = useText();
  const [usual, tone] = APPEARANCES[standing];
  const origin = session.worktree ? GitBranch : session.origin === "terminal" ? SquareTerminal : usual;
  const Icon = standing === "idle" ? origin : usual;
  return (
    <Icon className="toned" data-tone={tone} role="img" aria-label={t("sidebar-standing", { standing })} />
  );
}

export const SessionRow = memo(function SessionRow({ session }: { session: Session }) {
  const t = useText();
  const standing = useSessionStatus(session);
  const current = useApp((app) => app.selected === session.id && !app.page);
  const title = session.title || t("session-untitled");
  const format = useFormat();
  const branch = session.branch ?? session.worktree?.branch;
  const beside = current
    ? []
    : [{ label: t("sidebar-beside"), icon: Columns2, onSelect: () => showBeside(session.id) }];
  return (
    <div
      className="sidebar-row session-row row"
      data-session={session.id}
      data-standing={standing}
      data-unread={session.unread}
    >
      <button
        className="grow row"
        aria-current={current}
        title={`${title}\n${t("sidebar-standing", { standing })}`}
        onClick={({ ctrlKey, metaKey }) => (ctrlKey || metaKey ? showBeside : showSession)(session.id)}
      >
        <StatusIcon session={session} standing={standing} />
        <span className="grow">
          <span className="truncate">{title}</span>
          <span className="truncate muted small">
            <time dateTime={session.updatedAt}>{format.briefly(session.updatedAt)}</time>
            {branch && ` · ${branch}`}
          </span>
        </span>
        {session.isFork && <GitFork className="muted" role="img" aria-label={t("session-is-fork")} />}
      </button>
      {standing === "interrupted" && (
        <IconButton
          small
          className="sidebar-go-on"
          icon={Play}
          label={t("session-go-on-with", { title })}
          onClick={() => void tell(session.id, { kind: "go_on" })}
        />
      )}
      <Menu
        small
        label={t("session-actions-for", { title })}
        items={[...beside, ...sessionActions(session)]}
      />
    </div>
  );
});

export function InboxRow({ session }: { session: Session }) {
  const t = useText();
  const standing = useSessionStatus(session);
  const folder = useFolderName(projectOf(session));
  return (
    <div className="sidebar-row inbox-row row">
      <button className="grow row" onClick={() => showAsk(session.id)}>
        <StatusIcon session={session} standing={standing} />
        <span className="grow">
          <span className="truncate">{session.title || t("session-untitled")}</span>
          <span className="truncate muted small">
            {t("sidebar-standing", { standing })} ·{" "}
            {session.rehearsal ? t("sidebar-group", { group: "rehearsals" }) : folder}
          </span>
        </span>
      </button>
    </div>
  );
}

function startIn(folder: string) {
  return openNewSession(call("new_session", { folder, profile: null, worktree: false }));
}

export function GroupRow({
  id,
  group,
  count,
  open,
}: {
  id: string;
  group: Group;
  count: number;
  open: boolean;
}) {
  const t = useText();
  const path = group.kind === "folder" ? group.path : undefined;
  const folder = useFolderName(path ?? "");
  const name = group.kind === "folder" ? folder : t("sidebar-group", { group: group.kind });
  return (
    <div className="sidebar-row sidebar-group row">
      <button
        className="grow row eyebrow"
        aria-expanded={open}
        title={path}
        onClick={() => useFolded.setState({ [id]: open })}
      >
        {open ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
        <span className="truncate">{name}</span>
        {!open && <span className="sidebar-count">{count}</span>}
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
