import {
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
  ShieldQuestionMark,
  SquareTerminal,
} from "lucide-react";
import { memo } from "react";
import type { Session } from "../backend";
import { useText } from "../i18n";
import { IconButton, Menu, type Tone } from "../kit";
import {
  sessionActions,
  type SessionStatus,
  sessionStatusOf,
  showBeside,
  showSession,
  tell,
  useApp,
  useLive,
  useSession,
} from "../state";
import { StateLine } from "./StateLine";

const APPEARANCES: Record<SessionStatus, [LucideIcon, Tone]> = {
  notice: [CirclePause, "waiting"],
  approval: [ShieldQuestionMark, "waiting"],
  questions: [CircleQuestionMark, "waiting"],
  elicitation: [CircleQuestionMark, "waiting"],
  plan: [ListChecks, "waiting"],
  trust: [ShieldQuestionMark, "waiting"],
  finished: [CircleCheck, "ok"],
  failed: [CircleAlert, "danger"],
  blocked: [Flag, "danger"],
  check_failed: [CircleAlert, "danger"],
  commented: [MessageSquare, "waiting"],
  interrupted: [CircleSlash, "neutral"],
  working: [CircleDashed, "accent"],
  idle: [MessageSquare, "neutral"],
};

/** The line of state says the same in words. An idle session's icon tells where it works or came from. */
function StatusIcon({ session, standing }: { session: Session; standing: SessionStatus }) {
  const [usual] = APPEARANCES[standing];
  const origin = session.worktree ? GitBranch : session.origin === "terminal" ? SquareTerminal : usual;
  const Icon = standing === "idle" ? origin : usual;
  return <Icon className="toned" aria-hidden />;
}

export const SessionRow = memo(function SessionRow({ id }: { id: string }) {
  const t = useText();
  const session = useSession(id);
  const live = useLive(id);
  const isCurrent = useApp((app) => app.selected === id && !app.page);
  if (!session) return null;
  const standing = sessionStatusOf(session, live);
  const title = session.title || t("session-untitled");
  const beside = isCurrent
    ? []
    : [{ label: t("sidebar-beside"), icon: Columns2, onSelect: () => showBeside(id) }];
  return (
    <div
      className="sidebar-row session-row row"
      data-session={id}
      data-standing={standing}
      data-tone={APPEARANCES[standing][1]}
      data-unread={session.unread}
    >
      <button
        className="grow row"
        aria-current={isCurrent}
        title={[title, session.branch ?? session.worktree?.branch].filter(Boolean).join("\n")}
        onClick={({ ctrlKey, metaKey }) => (ctrlKey || metaKey ? showBeside : showSession)(id)}
      >
        <StatusIcon session={session} standing={standing} />
        <span className="grow">
          <span className="session-row-title truncate">{title}</span>{" "}
          <StateLine session={session} live={live} />
        </span>
        {session.isFork && <GitFork className="muted" role="img" aria-label={t("session-is-fork")} />}
      </button>
      {standing === "interrupted" && (
        <IconButton
          small
          className="sidebar-go-on"
          icon={Play}
          label={t("session-go-on-with", { title })}
          onClick={() => void tell(id, { kind: "go_on" })}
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
