import { type ReactNode, useEffect } from "react";
import { create } from "zustand";

const usePainted = create(() => false);

/** Resolves once the next frame is on screen. */
export const nextPaint = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

export const firstPaint = new Promise((resolve) => usePainted.subscribe(resolve));

/** Leaves its children out of the window's first frame, so that the composer takes keys sooner. */
export function AfterPaint({ children }: { children: ReactNode }) {
  const painted = usePainted();
  useEffect(() => {
    if (!painted) void nextPaint().then(() => usePainted.setState(true));
  }, [painted]);
  return painted ? children : null;
}
