import type { ReviewFile } from "../backend";
import "./changes.css";

type Lines = ReviewFile["lines"];

export function totalLines(files: ReviewFile[]): Lines {
  const sum = (side: 0 | 1) => files.reduce((total, { lines }) => total + (lines?.[side] ?? 0), 0);
  return [sum(0), sum(1)];
}

/** Shows how many lines were added and removed. */
export function LineCounts({ lines }: { lines: Lines }) {
  return (
    <>
      {!!lines?.[0] && <span className="changes-added small">+{lines[0]}</span>}{" "}
      {!!lines?.[1] && <span className="changes-removed small">−{lines[1]}</span>}
    </>
  );
}
