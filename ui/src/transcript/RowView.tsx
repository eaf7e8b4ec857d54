import { Coins, Search } from "lucide-react";
import type { Entry, Session, TurnSummary } from "../backend";
import { useFormat, useText } from "../i18n";
import { Badge, Button, Visible } from "../kit";
import { showReview } from "../state";
import { summaryOf } from "../tools/toolCall";
import type { EntryProps } from "./entryProps";
import { EntryView } from "./EntryView";
import { ExpandButton, useExpanded } from "./ExpandButton";
import type { Row } from "./rows";

interface Props {
  session: Session;
  row: Row;
  /** `target` is the `seq` that was jumped to, and `holder` is the entry that contains it. */
  hit?: { holder: number; target: number };
  /** This is the `seq` of the last finished turn, whose changes can still be reviewed. */
  lastEnd?: number;
}

export function RowView({ session, row: { entries, summary }, hit, lastEnd }: Props) {
  const propsOf = (entry: Entry): EntryProps => ({
    session: session.id,
    folder: session.folder,
    entry,
    cut: session.cuts.some(({ from, to }) => from <= entry.seq && entry.seq <= to),
    hit: entry.seq === hit?.holder ? hit.target : undefined,
  });
  return (
    <>
      {entries.length === 1 ? (
        <EntryView {...propsOf(entries[0])} />
      ) : (
        <Run first={propsOf(entries[0])} all={entries.map(propsOf)} />
      )}
      {summary && <TurnEnd session={session.id} summary={summary} isLast={summary.seq === lastEnd} />}
    </>
  );
}

function Run({ first, all }: { first: EntryProps; all: EntryProps[] }) {
  const t = useText();
  // The group needs a key of its own, because its first card can be expanded too.
  const own = {
    ...first,
    session: `${first.session} run`,
    hit: all.find(({ hit }) => hit !== undefined)?.hit,
  };
  const [open, toggle] = useExpanded(own, false);
  const calls = all.flatMap(({ entry: { body } }) => (body.kind === "tool" ? body.call : []));
  const reads = calls.filter(({ name }) => name === "Read").length;
  return (
    <div
      className="entry run"
      data-seq={open ? undefined : all.at(-1)?.entry.seq}
      data-cut={(!open && first.cut) || undefined}
    >
      <ExpandButton open={open} onToggle={toggle}>
        <Search className="muted" aria-hidden />
        <strong className="tool-name truncate">
          {t("transcript-run", { reads, searches: calls.length - reads })}
        </strong>
        <span className="grow truncate mono muted">
          <Visible
            text={calls
              .slice(0, 12)
              .map((call) => summaryOf(call, first.folder))
              .join(", ")}
          />
        </span>
      </ExpandButton>
      {open && (
        <div className="subagent">
          {all.map((props) => (
            <EntryView key={props.entry.seq} {...props} />
          ))}
        </div>
      )}
    </div>
  );
}

function TurnEnd({ session, summary, isLast }: { session: string; summary: TurnSummary; isLast: boolean }) {
  const t = useText();
  const format = useFormat();
  const { milliseconds, files, cost, freeChecks, billedChecks } = summary;
  const changed = files !== null && t("transcript-turn-files", { count: files });
  return (
    <div className="turn-end row wrap muted small" role="group" aria-label={t("transcript-turn")}>
      <span>{format.duration(Math.max(1000, milliseconds))}</span>
      {isLast && files ? (
        <Button small onClick={() => showReview(session, { kind: "last_turn" })}>
          {changed}
        </Button>
      ) : (
        changed && <span>{changed}</span>
      )}
      {cost !== null && <span>{format.roughDollars(cost)}</span>}
      {(freeChecks > 0 || billedChecks === 0) && (
        <span>{t("transcript-turn-free", { count: freeChecks })}</span>
      )}
      {billedChecks > 0 && (
        <Badge tone="accent" icon={Coins}>
          {t("transcript-turn-billed", { count: billedChecks })}
        </Badge>
      )}
    </div>
  );
}
