const controlOf = ({ target }: MouseEvent) =>
  target instanceof Element ? target.closest("button, summary, label, select, [role=menuitem]") : null;

/** The second half of a double click never presses a control that the first half brought under the pointer. */
export function guardDoubleClicks() {
  let first: Element | null = null;
  const guard = (event: MouseEvent) => {
    const control = controlOf(event);
    if (event.type === "mousedown" && event.detail === 1) first = control;
    if (event.detail < 2 || !control || control === first) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("mousedown", guard, true);
  addEventListener("click", guard, true);
}
