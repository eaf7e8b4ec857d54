// Gives jsdom the few browser features that the page needs and jsdom lacks, and cleans up after each test.

import "@testing-library/jest-dom/vitest";
import { configure } from "@testing-library/react";
import type { ReactNode } from "react";
import { afterEach, beforeEach, vi } from "vitest";
import { closePage } from "./render";

// The first test of a file waits for the page's modules to be compiled.
configure({ asyncUtilTimeout: 20_000 });

// Testing Library advances stopped timers only through Jest's name for them.
vi.stubGlobal("jest", { advanceTimersByTime: vi.advanceTimersByTime });

// Nothing has a size in jsdom, so a virtual list would draw no row.
vi.mock("virtua", () => {
  function List<Row>({ data, children }: { data: Row[]; children: (row: Row, index: number) => ReactNode }) {
    return <div>{data.map(children)}</div>;
  }
  return { VList: List, Virtualizer: List };
});

// Compiling a grammar for each test would take longer than the test.
vi.mock("../../src/kit/shiki", () => ({ tokenize: () => null }));

// xterm.js needs a real layout, so here the terminal never finishes loading.
vi.mock("../../src/terminal/index", () => ({ TerminalPane: () => null }));

const doNothing = () => undefined;
vi.stubGlobal("matchMedia", () => ({
  matches: true,
  addEventListener: doNothing,
  removeEventListener: doNothing,
}));
vi.stubGlobal("CSS", { escape: (text: string) => text, supports: () => false });
vi.stubGlobal(
  "ResizeObserver",
  class {
    observe = doNothing;
    unobserve = doNothing;
    disconnect = doNothing;
  },
);

// Node's AbortSignal is not the one that jsdom's `addEventListener` accepts.
const { AbortController } = (globalThis as unknown as { jsdom: { window: typeof window } }).jsdom.window;
vi.stubGlobal("AbortController", AbortController);

const focusBeforeOpening = new WeakMap<HTMLDialogElement, Element | null>();
HTMLDialogElement.prototype.showModal = function () {
  focusBeforeOpening.set(this, document.activeElement);
  this.open = true;
};
HTMLDialogElement.prototype.close = function () {
  this.open = false;
  const previous = focusBeforeOpening.get(this);
  if (previous instanceof HTMLElement) previous.focus();
};
HTMLElement.prototype.togglePopover = function (isShown) {
  this.style.display = isShown ? "block" : "none";
  return Boolean(isShown);
};

// A browser turns an Esc that the page has not taken into a request to close the topmost dialog.
document.addEventListener("keydown", (event) => {
  const dialog = document.querySelector("dialog[open]:not([data-covered])");
  if (event.key !== "Escape" || !dialog) return;
  queueMicrotask(
    () => event.defaultPrevented || dialog.dispatchEvent(new Event("cancel", { cancelable: true })),
  );
});

beforeEach(() => {
  Element.prototype.scrollIntoView = doNothing;
});

afterEach(() => {
  closePage();
  vi.useRealTimers();
  localStorage.clear();
});
