// The one module that moves the keyboard focus. Its rule is that nothing typed is lost or lands in another place,
// and that no key presses a button that it was not meant for.

import { useEffect, useEffectEvent, useRef } from "react";
import { create } from "zustand";
import { entersText, isEditable, isPrintable } from "./keys";

/** For this long after the focus has moved by itself, a key may still have been meant for the old place. */
export const STRAY_KEY_MS = 500;

export function moveFocus(
  element: { focus(options?: FocusOptions): void } | null | undefined,
  options?: FocusOptions,
) {
  element?.focus(options);
}

// The composer

const useComposerRequests = create(() => 0);

/** Gives the focus to the selected session: to its composer, or to the ask that stands in for it. */
export function focusComposer() {
  useComposerRequests.setState((count) => count + 1, true);
}

/** Gives the focus to the selected session's text field at once, even if an ask stands in for its composer. */
export function focusComposerField() {
  moveFocus(document.querySelector<HTMLElement>("[data-selected=true] [data-composer]"), {
    preventScroll: true,
  });
}

/** Says whether the user is typing in a field other than a composer, or choosing from a menu. */
export function isBusyOutsideComposer() {
  const focused = document.activeElement;
  return (
    (isEditable(focused) && !focused?.matches("[data-composer]")) || Boolean(focused?.closest("[role=menu]"))
  );
}

/** Keeps the focus on the ask in front, or else in the composer. Returns the ref for the element around both. */
export function useSessionFocus(isSelected: boolean, askInFront: string | undefined) {
  const view = useRef<HTMLDivElement>(null);
  const requests = useComposerRequests();
  const focus = useEffectEvent(() => {
    if (!isSelected || modalIsOpen() || useTypeAhead.getState().isActive) return;
    const target = askInFront ? "[data-ask] [data-autofocus]" : "[data-composer]";
    moveFocus(view.current?.querySelector<HTMLElement>(target), { preventScroll: true });
  });
  useEffect(() => {
    focus();
  }, [requests]);
  useEffect(() => {
    if (!isBusyOutsideComposer()) focus();
  }, [askInFront]);
  return view;
}

// Modal dialogs

/** The oldest comes first. Only the last is shown; the others keep what was typed into them, and return in turn. */
let modals: HTMLDialogElement[] = [];
const modalEvents = new EventTarget();

export const modalIsOpen = () => modals.length > 0;

/** Returns the function that stops listening. */
export function onModalClosed(listener: () => void): () => void {
  modalEvents.addEventListener("closed", listener);
  return () => modalEvents.removeEventListener("closed", listener);
}

function setModals(dialogs: HTMLDialogElement[]) {
  modals = dialogs;
  for (const dialog of modals) dialog.toggleAttribute("data-covered", dialog !== modals.at(-1));
}

/** Opens a dialog with the focus on `data-autofocus` or its first field. Returns the function that closes it. */
export function showModal(dialog: HTMLDialogElement): () => void {
  dialog.showModal();
  setModals([...modals, dialog]);
  const find = (selector: string) => dialog.querySelector<HTMLElement>(selector);
  moveFocus(find("[data-autofocus]") ?? find("input, textarea, select") ?? dialog);
  return () => {
    setModals(modals.filter((other) => other !== dialog));
    dialog.close();
    queueMicrotask(afterModalClosed);
  };
}

function afterModalClosed() {
  // Chromium gives the focus back to a field without its caret, so that the field takes no keys until it is refocused.
  const restored = document.activeElement;
  if (restored instanceof HTMLElement && isEditable(restored)) {
    restored.blur();
    moveFocus(restored, { preventScroll: true });
  }
  modalEvents.dispatchEvent(new Event("closed"));
  if (!isBusyOutsideComposer()) focusComposer();
}

// Typing ahead of a field that is still on its way

export interface TypedAhead {
  text: string;
  /** The last key was Enter. */
  isSubmitted: boolean;
}

export const useTypeAhead = create<TypedAhead & { isActive: boolean }>(() => ({
  isActive: false,
  text: "",
  isSubmitted: false,
}));

let focusBeforeTypeAhead: Element | null = null;

/** From now on `TypeAheadField` takes the keys, because the session or terminal that they are meant for is opening. */
export function startTypeAhead() {
  if (!useTypeAhead.getState().isActive) focusBeforeTypeAhead = document.activeElement;
  useTypeAhead.setState({ isActive: true });
}

/** Returns what was typed. The caller puts it where it belongs, and moves the focus there. */
export function finishTypeAhead(): TypedAhead {
  const { text, isSubmitted } = useTypeAhead.getState();
  useTypeAhead.setState({ isActive: false, text: "", isSubmitted: false });
  return { text, isSubmitted };
}

/** Puts the focus back where it was. What was typed is kept for the next `startTypeAhead`. */
export function suspendTypeAhead() {
  const wasActive = useTypeAhead.getState().isActive;
  useTypeAhead.setState({ isActive: false, isSubmitted: false });
  if (wasActive && focusBeforeTypeAhead instanceof HTMLElement) moveFocus(focusBeforeTypeAhead);
}

// Keys that arrive in the wrong place

/**
 * Text that is typed or pasted where nothing takes text goes to the field that waits for it. A closed select is such
 * a place: it would take the letters as a choice of another mode or gateway.
 */
function forwardTyping(event: KeyboardEvent) {
  if (!entersText(event) || event.defaultPrevented || isEditable(event.target) || modalIsOpen()) return;
  if (
    event.target instanceof Element &&
    event.target.closest("[data-ask] select, [role=menu], [role=alertdialog]")
  )
    return;
  const find = (selector: string) => document.querySelector<HTMLElement>(selector);
  moveFocus(find("[data-type-ahead]") ?? find("[data-selected=true] [data-composer]"), {
    preventScroll: true,
  });
}

/**
 * A dialog can open, or move on to its next step, while the user types or presses Enter twice. So Enter and Space
 * press none of its buttons while they continue a run of keys that began somewhere else.
 */
function guardDialogButtons() {
  let run: { target: EventTarget | null; at: number } | undefined;
  const onKeyDown = (event: KeyboardEvent) => {
    const { target, key } = event;
    const at = performance.now();
    const presses = key === "Enter" || key === " ";
    const isStray = run !== undefined && run.target !== target && at - run.at < STRAY_KEY_MS;
    const isOnButton = target instanceof Element && target.matches("dialog button");
    if (isStray && isOnButton && presses) event.preventDefault();
    else if (isOnButton && isPrintable(event)) run = { target: null, at };
    else if (presses || isPrintable(event)) run = { target, at };
    else if (event.code === "Tab") run = undefined;
  };
  addEventListener("keydown", onKeyDown, true);
}

export function guardKeys() {
  addEventListener("keydown", forwardTyping);
  guardDialogButtons();
}
