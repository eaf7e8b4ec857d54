// Starts and ends the page. Each start loads its modules anew, so no store outlives a test.

import { act, cleanup, render } from "@testing-library/react";
import { vi } from "vitest";

const addedListeners = vi.spyOn(globalThis, "addEventListener");

export async function renderPage() {
  const { App } = await import("../../src/app/App");
  const { startPage } = await import("../../src/app/startPage");
  render(<App />);
  await startPage();
  // The lists and the status panel load after the first frame, and the panel then loads its own parts.
  for (let level = 0; level < 3; level++) await act(() => vi.dynamicImportSettled());
}

/** Unmounts the page, and removes the listeners that its modules have added to the window. */
export function closePage() {
  cleanup();
  for (const [type, listener, options] of addedListeners.mock.calls)
    removeEventListener(type, listener, options);
  addedListeners.mockClear();
  vi.resetModules();
}
