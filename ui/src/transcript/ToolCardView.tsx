import {
  Ban,
  Bot,
  Check,
  CircleDashed,
  CirclePause,
  CircleSlash,
  FilePen,
  FileText,
  Flag,
  Globe,
  type LucideIcon,
  Search,
  ShieldOff,
  SquareTerminal,
  Terminal,
  Undo2,
  Wrench,
  X,
} from "lucide-react";
import { useMemo, useState } from "react";
import type { ToolCard, ToolState } from "../backend";
import { useFormat, useText } from "../i18n";
import { Badge, Button, ProblemView, type Tone, useEvery, Visible } from "../kit";
import { useApp } from "../state";
import { asText, editOf, fieldsOf, isSubagent, summaryOf } from "../tools/describe";
import { RunningOutput } from "../tools/RunningOutput";
import { ToolInput } from "../tools/ToolInput";
import { type EntryProps, EntryView, indexOfHit } from "./EntryView";
import { useFeed } from "./feed";
import { Fold, useUnfolded } from "./Fold";
import { LongText } from "./LongText";
import { NoVerdictWays } from "./NoVerdictWays";
import { Prose } from "./Prose";

const TOOL_ICONS: Record<string, LucideIcon> = {
  Bash: Terminal,
  Shell: SquareTerminal,
  Read: FileText,
  Edit: FilePen,
  Write: FilePen,
  Grep: Search,
  Glob: Search,
  WebFetch: Globe,
  WebSearch: Globe,
  Agent: Bot,
  Task: Bot,
};

const LOOKS: Record<ToolState["is"] | "flagged", [LucideIcon, Tone]> = {
  checking: [CircleDashed, "accent"],
  waiting: [CirclePause, "waiting"],
  running: [CircleDashed, "accent"],
  done: [Check, "ok"],
  failed: [X, "danger"],
  denied: [Ban, "danger"],
  flagged: [Flag, "danger"],
  no_verdict: [ShieldOff, "neutral"],
  check_failed: [ShieldOff, "neutral"],
  cancelled: [CircleSlash, "neutral"],
  interrupted: [CircleSlash, "neutral"],
  sent_back: [Undo2, "neutral"],
};

// eslint-disable-next-line no-control-regex -- colour codes are noise in a tool's output
const COLOURS = /\u001b\[[\d;]*m|\r(?=\n)/g;

const NO_OUTPUT = "(Bash completed with no output)";

export function ToolCardView({ card, ...props }: EntryProps & { card: ToolCard }) {
  const t = useText();
  const format = useFormat();
  const { call, state, decidedBy, reason } = card;
  const subagent = isSubagent(call);
  const plan = call.name === "ExitPlanMode" ? asText(fieldsOf(call.input).plan) : undefined;
  const [open, toggle] = useUnfolded(
    props,
    subagent ? state.is === "running" : state.is === "done" && editOf(call) !== null,
  );
  const byClassifier = decidedBy === "server" || decidedBy === "fallback" || decidedBy === "built_in";
  const look = state.is === "denied" && byClassifier ? "flagged" : state.is;
  const [StateIcon, tone] = LOOKS[look];
  const Icon = Object.hasOwn(TOOL_ICONS, call.name) ? (TOOL_ICONS[call.name] ?? Wrench) : Wrench;
  const output = useMemo(() => card.output.replace(COLOURS, ""), [card.output]);
  const isOwn = call.name === "Shell";
  const running = state.is === "running";
  const previewed =
    isOwn || state.is === "failed" || (state.is === "done" && call.name === "Bash" && output !== NO_OUTPUT);
  return (
    <div className="tool-card" data-state={look} data-tool={call.name} data-decider={decidedBy}>
      <Fold open={open} onToggle={toggle}>
        <Icon className="muted" aria-hidden />
        <strong className="tool-name truncate">
          <Visible text={call.name} />
        </strong>
        <span className="grow truncate mono">
          <Visible text={summaryOf(call, props.folder)} />
        </span>
        {decidedBy && (open || decidedBy !== "no_check") && (
          <span className="tool-decider muted small">{t("transcript-decider", { decider: decidedBy })}</span>
        )}
        {running && card.since && <Elapsed since={card.since} />}
        <Badge tone={tone} icon={StateIcon}>
          {t("transcript-state", { state: look })}
        </Badge>
      </Fold>
      <div className="tool-body stack">
        {open && (plan ? <Prose text={plan} /> : <ToolInput call={call} />)}
        {open && subagent && <Subagent {...props} parent={call.id} />}
        {state.is === "check_failed" && (
          <p>
            <strong>{t("transcript-not-run")}</strong> {t("transcript-not-flagged")}
          </p>
        )}
        {reason &&
          state.is !== "no_verdict" &&
          (open || isOwn || state.is === "denied" || state.is === "check_failed") && (
            <LongText text={reason} lines={4} />
          )}
        {running && (isOwn || call.name === "Bash") && (
          <RunningOutput session={props.session} id={call.id} lines={open || isOwn ? 20 : 6} />
        )}
        {output && (previewed || (open && !editOf(call))) && (
          <LongText output text={output} lines={isOwn || (open && !subagent) ? 40 : 4} />
        )}
        {open && card.omitted > 0 && (
          <p className="muted small">{t("transcript-omitted", { bytes: format.number(card.omitted) })}</p>
        )}
        {state.is === "sent_back" && <p className="muted small">{t("transcript-sent-back")}</p>}
        {state.is === "no_verdict" && <NoVerdictWays session={props.session} cause={state.cause} />}
      </div>
    </div>
  );
}

/** Quiet for the first moments, in which most calls end. */
function Elapsed({ since }: { since: string }) {
  const format = useFormat();
  const [now, setNow] = useState(Date.now);
  useEvery(1000, () => setNow(Date.now()));
  const seconds = Math.floor((now - Date.parse(since)) / 1000);
  return seconds >= 2 && <span className="tool-elapsed muted small">{format.duration(seconds * 1000)}</span>;
}

function Subagent({ session, folder, parent, entry, hit }: EntryProps & { parent: string }) {
  const t = useText();
  const jump = useApp((app) => (hit === undefined || hit === entry.seq ? null : app.jump));
  const { feed, excerpt, target, problem } = useFeed(session, parent, jump);
  if (!excerpt?.entries.length) return <ProblemView problem={problem} />;
  const hitIndex = indexOfHit(excerpt.entries, target);
  return (
    <div className="subagent" role="group" aria-label={t("transcript-subagent")}>
      {excerpt.moreBefore && (
        <Button small variant="quiet" onClick={() => feed.earlier()}>
          {t("transcript-earlier")}
        </Button>
      )}
      {excerpt.entries.map((entry, index) => (
        <EntryView
          key={entry.seq}
          {...{ session, folder, entry }}
          hit={index === hitIndex ? target : undefined}
        />
      ))}
      {excerpt.moreAfter && (
        <Button small variant="quiet" onClick={() => feed.later()}>
          {t("transcript-later")}
        </Button>
      )}
    </div>
  );
}
