import type { Session } from "../backend";
import { ChangedFiles } from "./ChangedFiles";
import { EntryView } from "./EntryView";
import type { Feed } from "./feed";
import { FoldLine } from "./FoldLine";
import type { Fold, Row } from "./rows";

interface Props {
  session: Session;
  feed: Feed;
  row: Row;
  /** This is the `seq` that was jumped to, if the row's entry is or contains it. */
  hit?: number;
  /** This is the `seq` of the last finished turn, whose changes can still be reviewed. */
  lastEnd?: number;
  onToggle: (fold: Fold) => void;
}

export function RowView({
  session,
  feed,
  row: { entry, fold, isUnfolded, summary },
  hit,
  lastEnd,
  onToggle,
}: Props) {
  const cut = session.cuts.some(({ from, to }) => from <= entry.seq && entry.seq <= to);
  return (
    <>
      {fold ? (
        <FoldLine {...{ fold, feed, cut, onToggle }} />
      ) : (
        <EntryView session={session.id} folder={session.folder} {...{ entry, cut, hit, isUnfolded }} />
      )}
      {!!summary?.files && (
        <ChangedFiles session={session.id} count={summary.files} isLast={summary.seq === lastEnd} />
      )}
    </>
  );
}
