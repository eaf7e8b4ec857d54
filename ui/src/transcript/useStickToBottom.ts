import { type RefObject, useEffect, useEffectEvent, useRef, useState } from "react";

/** A view this near the end, in pixels, still counts as being at the end. */
const END_TOLERANCE_PX = 32;
/** The scroll bar still moves the view this long after it is let go. */
const GLIDE_MS = 500;

const scrollsUp = ({ key, code, shiftKey }: KeyboardEvent) =>
  /Up$|^Home$/.test(key) || (shiftKey && (code === "Space" || code === "Tab"));

/**
 * Keeps a scroller at its end while content grows, until the user scrolls up.
 * If it `resumesReading`, only the user takes it back to following: rows that are not measured yet can make it touch its end.
 */
export function useStickToBottom(
  scroller: RefObject<HTMLElement | null>,
  atFirst: boolean,
  endIsLatest: boolean,
  resumesReading: boolean,
) {
  const [following, setFollowing] = useState(atFirst);
  // The resize observer can run before React has rendered the new state, so it reads this ref.
  const follows = useRef(atFirst);
  const hasUserActed = useRef(false);
  const mayFollow = useEffectEvent(() => endIsLatest && (!resumesReading || hasUserActed.current));

  useEffect(() => {
    const element = scroller.current;
    if (!element) return;
    const follow = (value: boolean) => setFollowing((follows.current = value));
    const gap = () => element.scrollHeight - element.scrollTop - element.clientHeight;
    let [top, height] = [element.scrollTop, element.scrollHeight];
    let [pressedUntil, glide, leavingUntil] = [0, 0, 0];
    const remember = () => ([top, height] = [element.scrollTop, element.scrollHeight]);

    const onScroll = () => {
      // The list moves up by itself too: far when it shrinks, which growth may hide, and a little when an entry is measured.
      const leapt = top - element.scrollTop > element.clientHeight / 2 && element.scrollHeight === height;
      const pressed = performance.now() < pressedUntil;
      const readerWentUp = element.scrollTop < top && gap() > 1 && (pressed || leapt);
      if (readerWentUp) follow(false);
      else if (element.scrollTop > top && gap() < END_TOLERANCE_PX && mayFollow()) follow(true);
      remember();
    };
    const resizes = new ResizeObserver(() => {
      onScroll();
      if (follows.current) element.scrollTop = element.scrollHeight;
      else if (gap() < 1 && performance.now() > leavingUntil && mayFollow()) follow(true);
      remember();
    });
    resizes.observe(element);
    for (const content of element.children) resizes.observe(content);

    const listening = new AbortController();
    const options = { signal: listening.signal, passive: true };
    const leave = () => {
      if (element.scrollTop === 0) return;
      // The view starts to move a moment after the key or the wheel, and is still at its end until then.
      leavingUntil = performance.now() + GLIDE_MS;
      follow(false);
    };
    for (const input of ["wheel", "keydown", "pointerdown"]) {
      element.addEventListener(input, () => (hasUserActed.current = true), options);
    }
    element.addEventListener("scroll", onScroll, options);
    element.addEventListener("wheel", (event) => event.deltaY < 0 && leave(), options);
    element.addEventListener("keydown", (event) => scrollsUp(event) && leave(), options);
    // An entry that the user expands must stay where it is.
    element.addEventListener(
      "click",
      ({ target }) => target instanceof Element && target.closest("[aria-expanded=false]") && follow(false),
      options,
    );
    const press = ({ target }: Event) =>
      ([pressedUntil, glide] = [Infinity, target === element ? GLIDE_MS : 0]);
    const letGo = () => (pressedUntil = Math.min(pressedUntil, performance.now() + glide));
    element.addEventListener("pointerdown", press, options);
    addEventListener("pointerup", letGo, options);
    return () => {
      resizes.disconnect();
      listening.abort();
    };
  }, [scroller]);

  return following;
}
