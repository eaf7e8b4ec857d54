import { SquareArrowOutUpRight } from "lucide-react";
import type { FileAction, FileReview, ReviewFile, Scope } from "../backend";
import { imageSource } from "../composer/images";
import { useText } from "../i18n";
import { Badge, Button, IconButton, ProblemView, useBackendQuery, Visible } from "../kit";
import { Diff } from "./Diff";
import { editNotes, isViewed, keyOf, useNotes } from "./notes";

interface Props {
  session: string;
  scope: Scope;
  file: ReviewFile;
  split: boolean;
  act: (action: FileAction, files: ReviewFile[], hunk?: number) => void;
  onViewed: () => void;
  onOpen: (line: number) => void;
}

const ACTIONS = { staged: ["unstage"], unstaged: ["discard", "stage"], whole: [] } as const;

export function FileView({ session, scope, file, split, act, onViewed, onOpen }: Props) {
  const t = useText();
  const { data, latest, problem } = useBackendQuery("review_file", { session, scope, file });
  const viewed = useNotes(session, (notes) => isViewed(notes.viewed, file));
  const { diff, modes } = latest ?? {};
  const hunks = diff?.kind === "text" ? diff.hunks : [];
  const setViewed = (is: boolean) => {
    editNotes(session, ({ viewed }) => ({ viewed: { ...viewed, [keyOf(file)]: is ? file.version : "" } }));
    if (is) onViewed();
  };
  // While a newer version loads, what is on screen is not what a button would act on.
  const buttons = (hunk?: number) =>
    ACTIONS[file.part].map((action) => (
      <Button
        key={action}
        small
        variant={hunk === undefined ? "default" : "quiet"}
        disabled={!data}
        onClick={() => act(action, [file], hunk)}
      >
        {hunk === undefined ? t("review-file-action", { action }) : t("review-hunk-action", { action })}
      </Button>
    ));
  const firstChange =
    (hunks[0]?.newStart ?? 1) + (hunks[0]?.lines.findIndex((line) => !line.startsWith(" ")) ?? 0);
  return (
    <>
      <div className="review-bar row wrap">
        <h3 className="review-path mono">
          <Visible text={file.from ? `${file.from} → ${file.path}` : file.path} />
        </h3>
        {file.change !== "modified" && (
          <Badge tone={file.change === "conflicted" ? "danger" : "neutral"}>
            {t("changes-change", { change: file.change })}
          </Badge>
        )}
        {file.change !== "deleted" && (
          <IconButton
            small
            icon={SquareArrowOutUpRight}
            label={t("transcript-open", { path: file.path })}
            onClick={() => onOpen(Math.max(1, firstChange))}
          />
        )}
        <span className="grow" />
        <label className="review-viewed row small">
          <input
            type="checkbox"
            checked={viewed}
            disabled={!data}
            onChange={({ target }) => setViewed(target.checked)}
          />
          {t("review-viewed")}
        </label>
        {buttons()}
      </div>
      <ProblemView problem={problem} />
      {modes && (
        <p className="review-bar row">
          {t("review-mode-change", {
            before: t("review-mode", { mode: modes[0] }),
            after: t("review-mode", { mode: modes[1] }),
          })}
        </p>
      )}
      {latest?.images ? (
        <Images images={latest.images} />
      ) : hunks.length > 0 ? (
        <Diff
          {...{ session, scope, file, hunks, split, onOpen }}
          actions={(hunk) => file.change === "modified" && hunks.length > 1 && buttons(hunk)}
        />
      ) : (
        <p className="review-nothing muted">
          {diff && !(modes && diff.kind === "text") && t("changes-not-shown", { kind: diff.kind })}
        </p>
      )}
    </>
  );
}

function Images({ images }: { images: NonNullable<FileReview["images"]> }) {
  const t = useText();
  return (
    <div className="review-images" tabIndex={0}>
      {images.map((image, index) => {
        const label = t("review-image", { side: index === 0 ? "before" : "after" });
        return (
          image && (
            <div key={index}>
              <div className="eyebrow">{label}</div>
              <img src={imageSource(image)} alt={label} />
            </div>
          )
        );
      })}
    </div>
  );
}
