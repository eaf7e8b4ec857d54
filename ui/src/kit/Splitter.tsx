import { type KeyboardEvent, type PointerEvent, useLayoutEffect, useRef, useState } from "react";
import { useText } from "../i18n";

interface Props {
  /** The size is remembered under this name. */
  name: "sidebar" | "status" | "terminal" | "review";
  edge: "left" | "right" | "top";
  min: number;
}

const STEPS: Record<string, number> = { ArrowLeft: -20, ArrowUp: -20, ArrowRight: 20, ArrowDown: 20 };

/** Resizes its parent, by a drag or the arrow keys. A double click gives the usual size back. */
export function Splitter({ name, edge, min }: Props) {
  const t = useText();
  const handle = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState(() => Number(localStorage.getItem(`size ${name}`)));
  const side = edge === "top" ? "height" : "width";
  useLayoutEffect(() => {
    handle.current?.parentElement?.style.setProperty(side, size ? `${size}px` : "");
  }, [side, size]);

  const resize = (to: number) => {
    setSize(to);
    localStorage.setItem(`size ${name}`, String(to));
  };
  const moveBy = (pixels: number) => {
    const now = handle.current?.parentElement?.getBoundingClientRect()[side] ?? min;
    resize(Math.max(min, Math.round(now + (edge === "right" ? pixels : -pixels))));
  };
  const drag = ({ currentTarget, pointerId, clientX, clientY }: PointerEvent<HTMLElement>) => {
    const box = currentTarget.parentElement?.getBoundingClientRect();
    if (box && currentTarget.hasPointerCapture(pointerId))
      moveBy((edge === "top" ? clientY : clientX) - box[edge]);
  };
  const step = (event: KeyboardEvent) => {
    const pixels = STEPS[event.key];
    if (!pixels || event.altKey) return;
    event.preventDefault();
    moveBy(pixels);
  };
  return (
    <div
      ref={handle}
      className="splitter"
      data-edge={edge}
      role="separator"
      tabIndex={0}
      aria-label={t("resize", { name })}
      aria-orientation={edge === "top" ? "horizontal" : "vertical"}
      aria-valuemin={min}
      aria-valuemax={edge === "top" ? innerHeight : innerWidth}
      aria-valuenow={size || min}
      onMouseDown={(event) => event.preventDefault()}
      onPointerDown={(event) => event.currentTarget.setPointerCapture(event.pointerId)}
      onPointerMove={drag}
      onKeyDown={step}
      onDoubleClick={() => resize(0)}
    />
  );
}
