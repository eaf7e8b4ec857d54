// The page's zoom, which is the same in the next window.

import { setZoom } from "../backend";
import { attempt } from "../kit";

const FACTORS = [0.7, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2];

const storedFactor = () => FACTORS.find((factor) => String(factor) === localStorage.getItem("zoom")) ?? 1;

export function zoomTo(factor: number) {
  localStorage.setItem("zoom", String(factor));
  void attempt(setZoom(factor));
}

export const stepZoom = (step: 1 | -1) =>
  zoomTo(FACTORS[FACTORS.indexOf(storedFactor()) + step] ?? storedFactor());

export function restoreZoom() {
  if (storedFactor() !== 1) zoomTo(storedFactor());
}
