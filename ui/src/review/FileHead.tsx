import { ChevronDown, ChevronRight, SquareArrowOutUpRight, Undo2 } from "lucide-react";
import type { FileAction, ReviewFile } from "../backend";
import { LineCounts } from "../changes/LineCounts";
import { useText } from "../i18n";
import { Badge, Button, IconButton, Visible } from "../kit";

interface Props {
  file: ReviewFile;
  isOpen: boolean;
  isViewed: boolean;
  /** While a newer version loads, what is on screen is not what a button would act on. */
  isOutdated: boolean;
  onToggle: () => void;
  onViewed: (isViewed: boolean) => void;
  onAct: (action: FileAction) => void;
  onOpen: () => void;
}

/** Shows the line above a file's diff, with what can be done to the whole file. */
export function FileHead({ file, isOpen, isViewed, isOutdated, onToggle, onViewed, onAct, onOpen }: Props) {
  const t = useText();
  const { path, from, change, part } = file;
  const action = part === "staged" ? "unstage" : "stage";
  return (
    <div className="file-head row" role="group" aria-label={path} data-part={part}>
      <button className="file-toggle row grow" title={path} aria-expanded={isOpen} onClick={onToggle}>
        {isOpen ? <ChevronDown aria-hidden /> : <ChevronRight aria-hidden />}
        <strong className="file-path truncate">
          <Visible text={from ? `${from} → ${path}` : path} />
        </strong>{" "}
        {change !== "modified" && (
          <Badge tone={change === "conflicted" ? "danger" : "neutral"}>
            {t("changes-change", { change })}
          </Badge>
        )}{" "}
        <LineCounts lines={file.lines} />
      </button>
      <span className="file-extras row">
        {change !== "deleted" && (
          <IconButton
            small
            icon={SquareArrowOutUpRight}
            label={t("transcript-open", { path })}
            onClick={onOpen}
          />
        )}
        {part === "unstaged" && (
          <IconButton
            small
            icon={Undo2}
            label={t("review-file-action", { action: "discard" })}
            disabled={isOutdated}
            onClick={() => onAct("discard")}
          />
        )}
        {part !== "whole" && (
          <Button small variant="quiet" disabled={isOutdated} onClick={() => onAct(action)}>
            {t("review-file-action", { action })}
          </Button>
        )}
      </span>
      <label className="row muted small">
        <span className="file-extras">{t("review-viewed")}</span>
        <input
          type="checkbox"
          checked={isViewed}
          disabled={isOutdated}
          onChange={({ target }) => onViewed(target.checked)}
        />
      </label>
    </div>
  );
}
