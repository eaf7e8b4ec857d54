import {
  Ban,
  Bot,
  Check,
  ClipboardList,
  MessageCircleQuestionMark,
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
  Terminal,
  Undo2,
  Wrench,
  X,
} from "lucide-react";
import { type ReactNode, useMemo } from "react";
import type { Hunk, ToolCard, ToolState } from "../backend";
import { LineCounts } from "../changes/LineCounts";
import { useFormat, useText } from "../i18n";
import { Badge, IconButton, type Tone, Visible } from "../kit";
import { RunOutside } from "../sandbox/RunOutside";
import { useApp } from "../state";
import { readableOutput } from "../tools/output";
import { openPath } from "../tools/paths";
import { RunningOutput } from "../tools/RunningOutput";
import {
  asText,
  fieldsOf,
  isBilled,
  isInBackground,
  isOwnCommand,
  isSubagent,
  kindOf,
  nameOf,
  summaryOf,
  type ToolKind,
  within,
  withoutIds,
} from "../tools/toolCall";
import { ToolInput } from "../tools/ToolInput";
import { AllowOnce } from "./AllowOnce";
import { Elapsed } from "./Elapsed";
import type { EntryProps } from "./entryProps";
import { ExpandButton, useExpanded } from "./ExpandButton";
import { LongText } from "./LongText";
import { NoVerdictActions } from "./NoVerdictActions";
import { Prose } from "./Prose";
import { ToolImages } from "./ToolImages";
import { UserAnswer } from "./UserAnswer";

const TOOL_ICONS: Partial<Record<ToolKind, LucideIcon>> = {
  command: Terminal,
  read: FileText,
  edit: FilePen,
  write: FilePen,
  search: Search,
  fetch: Globe,
  web_search: Globe,
  subagent: Bot,
  question: MessageCircleQuestionMark,
  plan: ClipboardList,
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
  const [open, toggle] = useExpanded(props, isSubagent(call) && state.is === "running");
  const look = isBlocked(card) ? "flagged" : card.taskEnd?.status === "failed" ? "failed" : state.is;
  const [StateIcon, tone] = APPEARANCES[look];
  const kind = kindOf(call);
  const Icon = TOOL_ICONS[kind] ?? Wrench;
  const isDetailed = open || props.isUnfolded;
  const namesDecider = decidedBy === "no_check" ? open : isDetailed || state.is === "denied";
  const place = placeOf(card);
  return (
    <div
      className="tool-card"
      data-state={look}
      data-tool={call.name}
      data-decider={decidedBy}
      data-whole={(isBlocked(card) && fitsInLine(card)) || undefined}
    >
      <div className="tool-head row">
        <ExpandButton open={open} onToggle={toggle}>
          <Icon className="muted" aria-hidden />
          <span className={kind === "command" ? "screen-reader" : "tool-name truncate muted"}>
            <Visible text={nameOf(t, call)} />
          </span>{" "}
          <span className={`grow truncate ${place || kind === "command" || kind === "search" ? "mono" : ""}`}>
            <Visible text={summaryOf(call, props.folder)} />
          </span>{" "}
          {card.hunks && <LineCounts lines={changedLines(card.hunks)} />}
          {decidedBy && namesDecider && (
            <span className="tool-decider muted small">
              {t("transcript-decider", { decider: decidedBy })}
            </span>
          )}
          {isDetailed && isBilled(card) && (
            <Badge tone="accent" icon={Coins}>
              {t("transcript-billed")}
            </Badge>
          )}
          {state.is === "running" && card.since && <Elapsed since={card.since} />}
          {look === "done" && isInBackground(card) && <BackgroundState session={props.session} card={card} />}
          <span className={look === "done" ? "screen-reader" : "row"}>
            <Badge tone={tone} icon={StateIcon}>
              {t("transcript-state", { state: look })}
            </Badge>
          </span>
        </ExpandButton>
        {place && open && (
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

function changedLines(hunks: Hunk[]): [number, number] {
  const count = (sign: string) =>
    hunks.flatMap(({ lines }) => lines).filter((line) => line.startsWith(sign)).length;
  return [count("+"), count("-")];
}

/** A task also ends with its Claude Code, which then reports nothing. So only the live list says that it still runs. */
function useRunsInBackground(session: string, card: ToolCard) {
  return useApp(({ live }) => {
    const tasks = card.taskEnd || !isInBackground(card) ? [] : (live.get(session)?.tasks ?? []);
    return tasks.some(({ id }) => card.task === undefined || id === card.task);
  });
}

function BackgroundState({ session, card }: { session: string; card: ToolCard }) {
  const t = useText();
  const state = useRunsInBackground(session, card)
    ? "running"
    : card.taskEnd?.status === "stopped"
      ? "stopped"
      : "ended";
  return <span className="tool-decider muted small">{t("transcript-background", { state })}</span>;
}

/** Says whether a classifier refused the call, and not a rule, a hook or the user. */
function isBlocked({ state, decidedBy }: ToolCard) {
  return (
    state.is === "denied" && (decidedBy === "server" || decidedBy === "fallback" || decidedBy === "built_in")
  );
}

/** Says whether the card's first line shows the whole call, which it does for a short command in plain letters. */
function fitsInLine({ call }: ToolCard) {
  const { command, ...rest } = fieldsOf(call.input);
  const hasNoOptions = Object.keys(rest).every((name) => name === "description");
  return (
    kindOf(call) === "command" &&
    hasNoOptions &&
    /^[!-~]+( [!-~]+)*$/.test(asText(command) ?? "") &&
    String(command).length <= 100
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
  const output = useMemo(() => card.taskEnd?.log ?? readableOutput(card), [card]);
  const isOwn = isOwnCommand(card);
  const isCommand = kindOf(call) === "command";
  const failed = state.is === "failed" || card.taskEnd?.status === "failed";
  const runsInBackground = useRunsInBackground(props.session, card);
  const isAnswered = card.answer !== undefined && ["question", "plan"].includes(kindOf(call));
  const isReport = subagent && state.is === "done";
  return (
    <div className="tool-body stack">
      {((isBlocked(card) && !fitsInLine(card)) || (open && kindOf(call) !== "subagent")) &&
        (plan ? <Prose text={plan} /> : <ToolInput copyable call={withoutIds(call)} hunks={card.hunks} />)}
      {open && kindOf(call) === "subagent" && (
        <div className="muted small">
          <LongText text={asText(fieldsOf(call.input).prompt) ?? ""} lines={2} />
        </div>
      )}
      {open && subagent && subagentEntries}
      {card.answer && <UserAnswer answer={card.answer} />}
      {state.is === "check_failed" && (
        <p>
          <strong>{t("transcript-not-run")}</strong> {t("transcript-not-flagged")}
        </p>
      )}
      {reason &&
        state.is !== "no_verdict" &&
        card.answer?.kind !== "deny" &&
        (open || isOwn || state.is === "denied" || state.is === "check_failed") && (
          <LongText text={reason} lines={4} />
        )}
      {isCommand && (state.is === "running" || (open && runsInBackground)) && (
        <RunningOutput session={props.session} id={card.task ?? call.id} lines={open || isOwn ? 20 : 4} />
      )}
      {output && open && isReport && <Prose text={output} />}
      {output && !isReport && !isAnswered && (open || isOwn || failed) && (
        <LongText
          output
          text={output.trimEnd()}
          fromEnd={isCommand && (failed || card.taskEnd !== undefined)}
          lines={isOwn || open ? 40 : 4}
        />
      )}
      {card.images && <ToolImages images={card.images} />}
      {open && card.omitted > 0 && (
        <p className="muted small">{t("transcript-omitted", { bytes: format.number(card.omitted) })}</p>
      )}
      {isBlocked(card) && !props.cut && <AllowOnce session={props.session} seq={props.entry.seq} />}
      {!props.cut && <RunOutside session={props.session} seq={props.entry.seq} card={card} />}
      {state.is === "sent_back" && <p className="muted small">{t("transcript-sent-back")}</p>}
      {state.is === "no_verdict" && <NoVerdictActions session={props.session} cause={state.cause} />}
    </div>
  );
}
