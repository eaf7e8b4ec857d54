import { Brain, FoldVertical, History, Info, Pencil, SquareTerminal, TriangleAlert } from "lucide-react";
import { memo } from "react";
import type { Entry, Message } from "../backend";
import { imageSource } from "../composer/images";
import { useFormat, useText } from "../i18n";
import { Button, Callout, CopyButton, ErrorBoundary, IconButton, ProblemView } from "../kit";
import { SetupCard } from "../run/lazy";
import { showDialog, showTerminal, useApp } from "../state";
import { isReport, isSubagent, reportOf } from "../tools/toolCall";
import type { EntryProps } from "./entryProps";
import { ExpandButton, useExpanded } from "./ExpandButton";
import { type Feed, useFeed } from "./feed";
import { FoldLine } from "./FoldLine";
import type { LoadedEntries } from "./loadedEntries";
import { LongText } from "./LongText";
import { Prose } from "./Prose";
import { keyOf } from "./rows";
import { SessionProblem } from "./SessionProblem";
import { ToolCardView } from "./ToolCardView";
import { useRows } from "./useRows";

/** Returns the index of the entry with this `seq`, or else of the subagent call that contains it. */
export function indexOfHit(entries: Entry[], target: number | undefined) {
  if (target === undefined) return -1;
  const before = entries.findLastIndex(({ seq }) => seq <= target);
  const holder = entries.findLastIndex(
    ({ seq, body }) => seq === target || (seq < target && body.kind === "tool" && isSubagent(body.call)),
  );
  return holder >= 0 ? holder : before;
}

export const EntryView = memo(function EntryView(props: EntryProps) {
  const { entry, hit } = props;
  return (
    <div
      className="entry"
      data-kind={entry.body.kind}
      data-seq={entry.seq}
      data-cut={props.cut || undefined}
      data-unfolded={props.isUnfolded || undefined}
      data-hit={hit === entry.seq || undefined}
    >
      <ErrorBoundary>
        <Body {...props} />
      </ErrorBoundary>
    </div>
  );
});

function Body(props: EntryProps) {
  const t = useText();
  const format = useFormat();
  const { body } = props.entry;
  switch (body.kind) {
    case "user":
      return <UserMessage {...props} message={body} />;
    case "assistant":
      return (
        <div className="reply">
          <Prose text={body.text} />
          <InTerminal session={props.session} reply={body.text} />
          <div className="entry-actions">
            <CopyButton text={body.text} />
          </div>
        </div>
      );
    case "thinking":
      return <Thinking {...props} text={body.text} />;
    case "tool":
      if (isReport(body)) return <Prose text={reportOf(body)} />;
      return (
        <ToolCardView
          {...props}
          card={body}
          subagentEntries={<Subagent {...props} parent={body.call.id} />}
        />
      );
    case "setup":
      return <SetupCard session={props.session} seq={props.entry.seq} card={body} />;
    case "compacted":
      return (
        <p className="compacted row muted small">
          <FoldVertical aria-hidden />{" "}
          {body.tokens === null
            ? t("transcript-compacted")
            : t("transcript-compacted-from", { tokens: format.number(body.tokens) })}
        </p>
      );
    case "note":
      return (
        <Callout icon={body.warning ? TriangleAlert : Info}>
          <LongText text={format.text(body.text)} />
        </Callout>
      );
    case "problem":
      return <SessionProblem session={props.session} problem={body} at={props.entry.at} />;
  }
}

/** Offers the terminal pane for a command of a newer Claude Code that runs only in its own terminal interface. */
function InTerminal({ session, reply }: { session: string; reply: string }) {
  const t = useText();
  const text = /^(\/[\w-]+) isn't available in this environment/.exec(reply)?.[1];
  if (!text) return null;
  return (
    <Button small icon={SquareTerminal} onClick={() => showTerminal(session, { kind: "command", text })}>
      {t("transcript-in-terminal")}
    </Button>
  );
}

function UserMessage({ session, entry, message, cut }: EntryProps & { message: Message }) {
  const t = useText();
  const format = useFormat();
  const showRewind = (edit: boolean) => showDialog({ kind: "rewind", session, message: message.id, edit });
  return (
    <div className="user-message">
      <span className="screen-reader">{t("transcript-you")}</span>
      {cut && <div className="eyebrow">{t("transcript-taken-back")}</div>}
      <LongText text={message.text} lines={12} />
      {message.images.length > 0 && (
        <div className="row wrap">
          {message.images.map((image, index) => (
            <img key={index} src={imageSource(image)} alt={t("composer-image", { number: index + 1 })} />
          ))}
        </div>
      )}
      <div className="entry-actions row">
        <time className="muted small" dateTime={entry.at}>
          {format.when(entry.at)}
        </time>
        <CopyButton text={message.text} />
        {entry.parent === null && !cut && (
          <>
            <IconButton
              small
              icon={Pencil}
              label={t("rewind-dialog-edit")}
              onClick={() => showRewind(true)}
            />
            <IconButton
              small
              icon={History}
              label={t("rewind-dialog-title")}
              onClick={() => showRewind(false)}
            />
          </>
        )}
      </div>
    </div>
  );
}

function Thinking({ text, ...props }: EntryProps & { text: string }) {
  const t = useText();
  const [open, toggle] = useExpanded(props, false);
  return (
    <div className="thinking muted">
      <ExpandButton open={open} onToggle={toggle}>
        <Brain aria-hidden /> {t("transcript-thinking")}
        {!open && <span className="grow truncate small">{text.slice(0, 200)}</span>}
      </ExpandButton>
      {open && <LongText text={text} />}
    </div>
  );
}

function Subagent({ parent, ...props }: EntryProps & { parent: string }) {
  const { session, entry, hit } = props;
  const jump = useApp((app) => (hit === undefined || hit === entry.seq ? null : app.jump));
  const { feed, loaded, target, problem } = useFeed(session, parent, jump);
  if (!loaded?.entries.length) return <ProblemView problem={problem} />;
  return <SubagentSteps {...props} {...{ feed, loaded, target }} />;
}

function SubagentSteps(props: EntryProps & { feed: Feed; loaded: LoadedEntries; target?: number }) {
  const t = useText();
  const {
    session,
    folder,
    entry: { body },
    feed,
    loaded,
    target,
  } = props;
  const holder = loaded.entries[indexOfHit(loaded.entries, target)]?.seq;
  const isRunning = body.kind === "tool" && body.state.is === "running";
  const [rows, onToggle] = useRows(session, loaded, { isRunning, hit: holder });
  return (
    <div className="subagent" role="group" aria-label={t("transcript-subagent")}>
      {rows.map((row) => {
        const { entry, fold, isUnfolded } = row;
        const hit = entry.seq === holder ? target : undefined;
        return fold ? (
          <FoldLine key={keyOf(row)} {...{ fold, feed, onToggle }} />
        ) : (
          <EntryView key={keyOf(row)} {...{ session, folder, entry, isUnfolded, hit }} />
        );
      })}
    </div>
  );
}
