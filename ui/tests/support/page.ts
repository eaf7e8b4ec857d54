// Renders the whole page over a stubbed backend.

import { act, screen, waitFor, within } from "@testing-library/react";
import userEvent from "@testing-library/user-event";
import axe from "axe-core";
import { expect, onTestFinished, vi } from "vitest";
import type { Session } from "../../src/backend";
import { type Handlers, StubBackend } from "./backend";
import { session } from "./fixtures";
import { closePage, renderPage } from "./render";

interface Options {
  /** The first is shown. The default is one session with the id and title "first". */
  sessions?: Session[];
  handlers?: Handlers;
  /** Sets the scene before the page starts. */
  prepare?: (backend: StubBackend) => unknown;
}

export async function openPage({ sessions = [session("first")], handlers = {}, prepare }: Options = {}) {
  const backend = new StubBackend();
  backend.sessions = sessions;
  backend.on(handlers);
  await prepare?.(backend);
  backend.install();
  onTestFinished(() => expect(backend.unanswered).toEqual([]));
  await renderPage();
  return { backend, user: userEvent.setup({ delay: null }) };
}

export type Page = Awaited<ReturnType<typeof openPage>>;

/** From now on time passes only on request, so that "at once" means the same on a busy machine. */
export function stopTheClock() {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"], now: Date.now() });
  return { advance: (milliseconds: number) => act(() => vi.advanceTimersByTimeAsync(milliseconds)) };
}

/** Starts the page again over the same backend, as after a crash or in the next window. */
export async function reloadPage() {
  closePage();
  await renderPage();
}

export const findButton = (name: string | RegExp) => screen.findByRole("button", { name });
export const composer = () => screen.getByRole("textbox", { name: "Message" });

/** Opens the status panel, which starts closed, and returns its part about the selected session. */
export async function showStatus(user: Page["user"]) {
  await user.keyboard("{Control>}i{/Control}");
  return screen.findByRole("group", { name: "This session" });
}

/** Opens the doctor from the status panel. While checks are free, its button is among the details. */
export async function checkGateway(user: Page["user"]) {
  const status = within(await showStatus(user));
  await user.click(status.getByText("Details"));
  await user.click(await status.findByRole("button", { name: "Check this gateway" }));
}

export const expectText = (element: HTMLElement, text: string | RegExp) =>
  waitFor(() => expect(element).toHaveTextContent(text));

/** Waits until the notice or other ask on screen takes keys and clicks. */
export const askIsArmed = () =>
  waitFor(() => expect(document.querySelector("[data-armed=true]")).not.toBeNull());

/** The serious findings of axe-core. Contrast needs a real layout, so the window's tests check that. */
export async function accessibilityFindings() {
  const { violations } = await axe.run(document.body, {
    resultTypes: ["violations"],
    rules: { "color-contrast": { enabled: false } },
  });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}
