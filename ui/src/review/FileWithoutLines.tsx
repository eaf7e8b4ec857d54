import type { FileReview, ReviewFile } from "../backend";
import { imageSource } from "../composer/images";
import { useText } from "../i18n";
import { ProblemView } from "../kit";
import type { LoadedDiff } from "./useDiffs";

/** Shows what a file's change has besides lines of text, or keeps room for a diff that is still loading. */
export function FileWithoutLines({
  file,
  diff,
  onRetry,
}: {
  file: ReviewFile;
  diff?: LoadedDiff;
  onRetry: () => void;
}) {
  const t = useText();
  if (!diff) {
    const [added = 0, removed = 0] = file.lines ?? [];
    return <div style={{ height: 20 * Math.min(added + removed + 6, 40) }} />;
  }
  if (!diff.review) return <ProblemView problem={diff.problem} onRetry={onRetry} />;
  const {
    modes,
    images,
    diff: { kind },
  } = diff.review;
  return (
    <div className="review-nothing stack">
      {modes && (
        <p>
          {t("review-mode-change", {
            before: t("review-mode", { mode: modes[0] }),
            after: t("review-mode", { mode: modes[1] }),
          })}
        </p>
      )}
      {images ? (
        <Images images={images} />
      ) : (
        !(modes && kind === "text") && <p className="muted">{t("changes-not-shown", { kind })}</p>
      )}
    </div>
  );
}

function Images({ images }: { images: NonNullable<FileReview["images"]> }) {
  const t = useText();
  return (
    <div className="review-images">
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
