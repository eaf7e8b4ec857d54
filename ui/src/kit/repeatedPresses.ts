// A double click, or an Enter that is held down, presses a button once.

import { isHeld } from "./keys";

const controlOf = ({ target }: Event) =>
  target instanceof Element ? target.closest("button, summary, label, select, [role=menuitem]") : null;

/** A second press of a toggle or of a button that steps through something is harmless, and may be meant. */
const actsOnce = (control: Element) =>
  control.matches(".button:not([aria-expanded], [aria-pressed], [data-repeatable])");

function swallow(event: Event) {
  event.preventDefault();
  event.stopPropagation();
}

/**
 * The second half of a double click never presses a control that the first half brought under the pointer. Nor does
 * it press the same button again, which by then may stand for the next file or hunk.
 */
export function guardRepeatedPresses() {
  let firstControl: Element | null = null;
  const guardClick = (event: MouseEvent) => {
    const control = controlOf(event);
    if (event.type === "mousedown" && event.detail === 1) firstControl = control;
    if (event.detail > 1 && control && (control !== firstControl || actsOnce(control))) swallow(event);
  };
  const guardEnter = (event: KeyboardEvent) => {
    const control = controlOf(event);
    if (event.key === "Enter" && isHeld(event) && control && actsOnce(control)) event.preventDefault();
  };
  addEventListener("mousedown", guardClick, true);
  addEventListener("click", guardClick, true);
  addEventListener("keydown", guardEnter, true);
}
