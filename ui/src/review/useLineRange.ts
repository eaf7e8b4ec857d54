import { type KeyboardEvent, type MouseEvent, useState } from "react";
import type { ReviewFile } from "../backend";
import type { Line } from "../changes/lines";
import { moveFocus } from "../kit";
import { useRetainedState } from "../state";
import { type Commented, commentedOn } from "./CommentForm";
import { keyOf } from "./notes";

/**
 * Picks the lines for a comment. Each file is one stop for Tab. The arrow keys move among the lines, and with Shift
 * they make a range within one file.
 */
export function useLineRange(session: string) {
  const [commented, setCommented] = useRetainedState<Commented>(`commented ${session}`);
  const [range, setRange] = useState({ file: "", anchor: 0, current: 0, picked: false });
  const { anchor, current } = range;

  const pick = (file: ReviewFile, lines: Line[], { index }: Line, event: MouseEvent<HTMLElement>) => {
    // A drag that selected text ends in a click too.
    if (event.detail > 0 && getSelection()?.isCollapsed === false) return;
    const extendsRange =
      range.file === keyOf(file) && (event.shiftKey || (event.detail === 0 && index === current));
    const from = extendsRange ? anchor : index;
    setRange({ file: keyOf(file), anchor: from, current: index, picked: true });
    setCommented(
      commentedOn(file, lines.slice(Math.min(from, index), Math.max(from, index) + 1), event.currentTarget),
    );
  };

  const move = (event: KeyboardEvent<HTMLElement>) => {
    const from = event.target instanceof HTMLElement ? event.target : null;
    if (!from?.dataset.side || event.altKey || !["ArrowDown", "ArrowUp"].includes(event.key)) return;
    event.preventDefault();
    const drawn = [...event.currentTarget.querySelectorAll<HTMLElement>(`[data-side=${from.dataset.side}]`)];
    const next = drawn[drawn.indexOf(from) + (event.key === "ArrowDown" ? 1 : -1)];
    if (!next) return;
    moveFocus(next);
    const [file = "", index] = [next.dataset.file, Number(next.dataset.index)];
    const start = range.file === file ? anchor : Number(from.dataset.index);
    setRange({
      file,
      anchor: event.shiftKey && file === from.dataset.file ? start : index,
      current: index,
      picked: false,
    });
  };

  const isMarked = (file: ReviewFile, { index }: Line) =>
    range.file === keyOf(file) &&
    (range.picked ? commented?.file === range.file : anchor !== current) &&
    Math.min(anchor, current) <= index &&
    index <= Math.max(anchor, current);
  const isTabStop = (file: ReviewFile, lines: Line[], { index }: Line) =>
    index === (range.file === keyOf(file) ? Math.min(current, lines.length - 1) : 0);
  return { pick, move, isMarked, isTabStop };
}
