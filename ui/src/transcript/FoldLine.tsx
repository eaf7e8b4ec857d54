import { ChevronDown, ChevronRight } from "lucide-react";
import type { TurnSummary } from "../backend";
import { useFormat, useText } from "../i18n";
import { Button } from "../kit";
import { Elapsed } from "./Elapsed";
import type { Feed } from "./feed";
import type { Fold } from "./rows";

interface Props {
  fold: Fold;
  feed: Feed;
  cut?: boolean;
  onToggle: (fold: Fold) => void;
}

/** Shows the one line that stands for a turn's steps. */
export function FoldLine({ fold, feed, cut, onToggle }: Props) {
  const t = useText();
  const format = useFormat();
  const { steps, calls, isOpen, runningSince, summary, goesOn } = fold;
  return (
    <div
      className="entry steps row wrap muted small"
      data-seq={isOpen ? undefined : steps.at(-1)?.seq}
      data-cut={cut || undefined}
    >
      <button className="steps-toggle row" aria-expanded={isOpen} onClick={() => onToggle(fold)}>
        {isOpen ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
        <span>
          {goesOn
            ? t("transcript-steps-at-least", { count: calls })
            : t("transcript-steps", { count: calls })}
        </span>{" "}
        {runningSince && <Elapsed since={runningSince} />}
        {summary && <span>{format.duration(Math.max(1000, summary.milliseconds))}</span>}{" "}
        {!!summary?.billedChecks && (
          <span>{t("transcript-turn-billed", { count: summary.billedChecks })}</span>
        )}
      </button>
      {isOpen && summary && <Costs summary={summary} />}
      {goesOn && (
        <Button
          small
          variant="quiet"
          data-repeatable
          onClick={() => (goesOn === "before" ? feed.earlier() : feed.later())}
        >
          {goesOn === "before" ? t("transcript-earlier") : t("transcript-later")}
        </Button>
      )}
    </div>
  );
}

function Costs({ summary: { cost, freeChecks, billedChecks } }: { summary: TurnSummary }) {
  const t = useText();
  const format = useFormat();
  return (
    <>
      {(freeChecks > 0 || billedChecks === 0) && (
        <span>{t("transcript-turn-free", { count: freeChecks })}</span>
      )}
      {cost !== null && <span>{format.roughDollars(cost)}</span>}
    </>
  );
}
