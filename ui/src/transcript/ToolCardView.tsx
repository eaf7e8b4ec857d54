import {
  Ban,
  Bot,
  Check,
  CircleDashed,
  CirclePause,
  CircleSlash,
  Coins,
  FilePen,
  FileText,
  Flag,
  Globe,
  type LucideIcon,
  Search,
  ShieldOff,
  SquareArrowOutUpRight,
  SquareTerminal,
  Terminal,
  Undo2,
  Wrench,
  X,
} from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import type { ToolCard, ToolState } from "../backend";
import { useFormat, useText } from "../i18n";
import { Badge, IconButton, type Tone, useInterval, Visible } from "../kit";
import { useAllSteps } from "../state";
import { isInBackground, nameOf, readableOutput } from "../tools/output";
import { openPath } from "../tools/paths";
import { RunningOutput } from "../tools/RunningOutput";
import {
  asText,
  editOf,
  fieldsOf,
  isBilled,
  isSubagent,
  summaryOf,
  within,
  withoutIds,
} from "../tools/toolCall";
import { ToolInput } from "../tools/ToolInput";
import { AllowOnce } from "./AllowOnce";
import type { EntryProps } from "./entryProps";
import { ExpandButton, useExpanded } from "./ExpandButton";
import { LongText } from "./LongText";
import { NoVerdictActions } from "./NoVerdictActions";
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

const APPEARANCES: Record<ToolState["is"] | "flagged", [LucideIcon, Tone]> = {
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

interface Props extends EntryProps {
  card: ToolCard;
  /** These are shown inside the card if the call has started a subagent. */
  subagentEntries: ReactNode;
}

export function ToolCardView({ card, subagentEntries, ...props }: Props) {
  const t = useText();
  const { call, state, decidedBy } = card;
  const [open, toggle] = useExpanded(
    props,
    isSubagent(call) ? state.is === "running" : state.is === "done" && editOf(call) !== null,
  );
  const allSteps = useAllSteps();
  const look = isBlocked(card) ? "flagged" : state.is;
  const [StateIcon, tone] = APPEARANCES[look];
  const Icon = Object.hasOwn(TOOL_ICONS, call.name) ? (TOOL_ICONS[call.name] ?? Wrench) : Wrench;
  const isUsual = look === "done" && !allSteps;
  const isQuiet = isUsual && (!open || decidedBy === "no_check") && !isBilled(card);
  const place = placeOf(card);
  return (
    <div
      className="tool-card"
      data-state={look}
      data-tool={call.name}
      data-decider={decidedBy}
      data-usual={isUsual || undefined}
    >
      <div className="tool-head row">
        <ExpandButton open={open} onToggle={toggle}>
          <Icon className="muted" aria-hidden />
          <strong className="tool-name truncate">
            <Visible text={nameOf(card)} />
          </strong>
          <span className="grow truncate mono">
            <Visible text={summaryOf(call, props.folder)} />
          </span>
          {decidedBy && (open || allSteps || decidedBy !== "no_check") && (
            <span className={isQuiet && decidedBy !== "user" ? "screen-reader" : "tool-decider muted small"}>
              {t("transcript-decider", { decider: decidedBy })}
            </span>
          )}
          {isBilled(card) && (
            <Badge tone="accent" icon={Coins}>
              {t("transcript-billed")}
            </Badge>
          )}
          {state.is === "running" && card.since && <Elapsed since={card.since} />}
          {look === "done" && isInBackground(card) && (
            <span className="muted small">{t("transcript-in-background")}</span>
          )}
          <span className={isUsual ? "screen-reader" : "row"}>
            <Badge tone={tone} icon={StateIcon}>
              {t("transcript-state", { state: look })}
            </Badge>
          </span>
        </ExpandButton>
        {place && (
          <IconButton
            small
            icon={SquareArrowOutUpRight}
            label={t("transcript-open", { path: within(props.folder, place.path) })}
            onClick={() => void openPath(props.session, place.path, place.line)}
          />
        )}
      </div>
      <CardBody {...props} {...{ card, open, subagentEntries }} />
    </div>
  );
}

/** Says whether a classifier refused the call, and not a rule, a hook or the user. */
function isBlocked({ state, decidedBy }: ToolCard) {
  return (
    state.is === "denied" && (decidedBy === "server" || decidedBy === "fallback" || decidedBy === "built_in")
  );
}

/** Returns the file that a call reads or changes, and the first line that matters. */
function placeOf({ call, hunks }: ToolCard) {
  const { file_path, notebook_path, offset } = fieldsOf(call.input);
  const [path, hunk] = [asText(file_path ?? notebook_path), hunks?.[0]];
  const line = hunk ? hunk.newStart + hunk.lines.findIndex((line) => !line.startsWith(" ")) : Number(offset);
  return path && { path, line: Number.isInteger(line) && line > 0 ? line : 1 };
}

function CardBody({ card, open, subagentEntries, ...props }: Props & { open: boolean }) {
  const t = useText();
  const format = useFormat();
  const { call, state, failure } = card;
  const reason = failure ? format.text(failure.cause) : card.reason;
  const subagent = isSubagent(call);
  const plan = call.name === "ExitPlanMode" ? asText(fieldsOf(call.input).plan) : undefined;
  const output = useMemo(() => readableOutput(card), [card]);
  const isOwn = call.name === "Shell";
  const isCommand = isOwn || call.name === "Bash";
  const failed = state.is === "failed";
  const previewed = isOwn || failed || (state.is === "done" && isCommand);
  return (
    <div className="tool-body stack">
      {(open || isBlocked(card)) &&
        (plan ? <Prose text={plan} /> : <ToolInput copyable call={withoutIds(call)} hunks={card.hunks} />)}
      {open && subagent && subagentEntries}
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
      {state.is === "running" && isCommand && (
        <RunningOutput session={props.session} id={call.id} lines={open || isOwn ? 20 : 6} />
      )}
      {output && (previewed || open) && (
        <LongText
          output
          text={output}
          fromEnd={failed && isCommand}
          lines={isOwn || (open && !subagent) ? 40 : failed ? 8 : 3}
        />
      )}
      {open && card.omitted > 0 && (
        <p className="muted small">{t("transcript-omitted", { bytes: format.number(card.omitted) })}</p>
      )}
      {isBlocked(card) && !props.cut && <AllowOnce session={props.session} seq={props.entry.seq} />}
      {state.is === "sent_back" && <p className="muted small">{t("transcript-sent-back")}</p>}
      {state.is === "no_verdict" && <NoVerdictActions session={props.session} cause={state.cause} />}
    </div>
  );
}

/** Shows how long a call has run. It stays empty for the first two seconds, in which most calls end. */
function Elapsed({ since }: { since: string }) {
  const format = useFormat();
  const [now, setNow] = useState(Date.now);
  useInterval(1000, () => setNow(Date.now()));
  const seconds = Math.floor((now - Date.parse(since)) / 1000);
  return seconds >= 2 && <span className="tool-elapsed muted small">{format.duration(seconds * 1000)}</span>;
}
