// What the notice and the status say, and what each of their buttons sends.

import { screen, waitFor, within } from "@testing-library/react";
import { expect, test, vi } from "vitest";
import type { About, ServerState } from "../src/backend";
import type { Handlers } from "./support/backend";
import {
  bash,
  checkup,
  entry,
  GATEWAY,
  notice,
  problem,
  server,
  session,
  text,
  toolCard,
} from "./support/fixtures";
import {
  accessibilityFindings,
  askIsArmed,
  expectText,
  findButton,
  openPage,
  stopTheClock,
  showStatus,
} from "./support/page";

const WORK = { tasks: [{ id: "1", description: "Watch the files" }] };
const CONTINUED: ServerState = { value: "disabled", reason: { kind: "continued", consent: "person" } };
const theNotice = () => screen.getByRole("alertdialog");
const chip = () => screen.getByRole("button", { name: /^Checks:/ });

async function hold(about: About, handlers: Handlers = {}, language = "en") {
  const page = await openPage({ handlers, prepare: (backend) => (backend.language = language) });
  await page.backend.setLive("first", { sandbox: { kind: "available" }, asks: [{ id: "ask", about }] });
  await askIsArmed();
  return page;
}

/** Returns the notice's own words, without the action and what is collapsed. */
function expectShort() {
  const shown = theNotice().cloneNode(true) as HTMLElement;
  shown.querySelector(".ask-input")?.remove();
  for (const block of shown.querySelectorAll("h2, p, div, summary, button")) block.append(" ");
  const words = shown.textContent.trim();
  expect(words.split(/\s+/).length, words).toBeLessThanOrEqual(70);
  expect(shown.querySelectorAll("button:not(.icon-button)")).toHaveLength(4);
  expect(shown.querySelectorAll("summary")).toHaveLength(1);
  return words;
}

test.for([
  ["en", /^Auto mode's safety checks would now be billed.*ends 1 background task and 1 schedule/],
  ["de", /wären jetzt kostenpflichtig.*\d\s\$ je Prüfung \(geschätzt\)/],
] as const)("the longest notice has 70 words and four answers (%s)", async ([language, pattern]) => {
  await hold(notice({ backgroundTasks: 1, schedules: 1 }), {}, language);
  const words = expectShort();
  expect(words).toMatch(pattern);
  expect(words).toContain(GATEWAY);
  if (language === "en") expect(words).not.toMatch(/classifier|server|token/i);
});

test.for(["en", "de"])("with Holdpoint's classifier and a contact it is as short (%s)", async (language) => {
  await hold(
    notice({ cause: { kind: "classifier_gone" }, builtIn: true, contact: "The platform team" }),
    {},
    language,
  );
  expect(expectShort()).toMatch(/Holdpoint.*Anthropic/);
});

test.for([
  ["en", /Today's limit reached/],
  ["de", /Tageslimit erreicht/],
] as const)(
  "with the day's limit used up, Continue promises no end to questions (%s)",
  async ([language, pattern]) => {
    await hold(notice({ limitIsReached: true, backgroundTasks: 1, schedules: 1 }), {}, language);
    const words = expectShort();
    expect(words).toMatch(pattern);
    expect(words).not.toMatch(/No questions|Keine Rückfragen/);
  },
);

test.for([false, true])("the sandbox is a free answer, also for good: %s", async (always) => {
  const { backend, user } = await hold(notice());
  expect(theNotice()).toHaveTextContent(/Work in a sandbox\s*Free, few questions/);
  if (always) await user.click(await findButton("More about the sandbox"));
  await user.click(
    await findButton(always ? "Always use the sandbox for this gateway" : "Work in a sandbox"),
  );
  expect(backend.answers()).toEqual([{ kind: "sandbox", always }]);
});

test("where no sandbox starts, the fold says what to install", async () => {
  const { backend, user } = await openPage();
  await backend.setLive("first", {
    sandbox: { kind: "unavailable", reason: text("Install bubblewrap") },
    asks: [{ id: "ask", about: notice() }],
  });
  await askIsArmed();
  expect(screen.queryByRole("button", { name: "Work in a sandbox" })).toBeNull();
  await user.click(screen.getByText("Get free checks back"));
  await expectText(theNotice(), /Install bubblewrap/);
});

test.for([
  ["Bash", true, /asks to run outside the sandbox/],
  ["Bash", "true", /dangerouslyDisableSandbox/],
  ["mcp__shell__run", true, /dangerouslyDisableSandbox/],
] as const)(
  "only a command's real wish to leave the sandbox is put in words: %s, %j",
  async ([name, flag, words]) => {
    await hold(
      notice({ call: { id: "a", name, input: { command: "make", dangerouslyDisableSandbox: flag } } }),
    );
    expect(theNotice().querySelectorAll(".tool-input > :not(:first-child)")).toHaveLength(1);
    expect(theNotice()).toHaveTextContent(words);
  },
);

test("a command that the sandbox stopped can run outside, and auto mode is one click away", async () => {
  const stopped = { state: { is: "failed" }, decidedBy: "sandbox", output: "Read-only file system" } as const;
  const { backend, user } = await openPage({
    sessions: [
      session("first", {
        mode: "sandbox",
        server: server({ value: "not_in_auto_mode", refused: false }, "sandbox"),
      }),
    ],
    prepare: ({ entries }) => (entries.first = [entry(1, toolCard(bash("touch ~/a"), stopped))]),
  });
  await findButton("Sandbox: free");
  await user.click(await findButton("Run it outside, once"));
  await user.click(await findButton("Back to auto mode"));
  expect(backend.intents()).toEqual([
    { kind: "run_outside_sandbox", seq: 1 },
    { kind: "set_mode", mode: "auto" },
  ]);
});

test.for([
  [
    "en",
    /limit on billed.*is 2 billed checks a day.*36,000 tokens a check/,
    "Continue with one billed check",
  ],
  ["de", /36\.000/, /./],
] as const)(
  "at a daily limit it is as short, and with no known price it counts tokens (%s)",
  async ([language, pattern, first]) => {
    await hold(
      notice({ cause: { kind: "daily_limit", limit: 2 } }),
      { check_cost: () => ({ kind: "tokens", tokens: 36_000 }) },
      language,
    );
    expect(expectShort()).toMatch(pattern);
    expect(document.activeElement).toHaveAccessibleName(first);
  },
);

test.for([
  ["estimated", "About $0.071 a check (estimated)"],
  ["measured", "About $0.071 a check (measured)"],
] as const)("it gives the %s price of a check", async ([kind, words]) => {
  await hold(notice(), { check_cost: () => ({ kind, usd: 0.0712 }) });
  expect(within(theNotice()).getByText(words)).toBeVisible();
});

test("its fold has a message for the admin, and the other billed ways are beside Continue", async () => {
  const { backend, user } = await hold(notice());
  vi.stubGlobal(
    "ClipboardItem",
    class {
      constructor(public data: Record<string, Promise<Blob>>) {}
    },
  );
  const write = vi.spyOn(navigator.clipboard, "write").mockResolvedValue();
  const blobs = vi.spyOn(globalThis, "Blob");
  await user.click(screen.getByText("Get free checks back"));
  await user.click(await findButton("More billed ways"));
  for (const name of ["Check this gateway", /^Use the built-in classifier/])
    await within(theNotice()).findByRole("button", { name });
  expect(await accessibilityFindings()).toEqual([]);

  await user.click(within(theNotice()).getByRole("button", { name: "Copy" }));
  await waitFor(() =>
    expect(blobs.mock.calls[0]?.[0]?.[0]).toMatch(
      new RegExp(`${GATEWAY}[^]*safeguards[^]*safeguard_results[^]*tool-use ids`),
    ),
  );
  expect(write).toHaveBeenCalledOnce();
  blobs.mockRestore();

  await user.click(await findButton("Continue and stop asking this gateway"));
  expect(backend.answers()).toEqual([{ kind: "continue_and_stop_asking" }]);
});

test("the built-in classifier is chosen only after its disclosure, and Enter there does not continue", async () => {
  const { backend, user } = await hold(notice(), {
    built_in_obstacle: () => null,
    choose_built_in: () => null,
  });
  await user.click(await findButton("More billed ways"));
  (await findButton(/^Use the built-in classifier/)).focus();
  await user.keyboard("{Enter}");
  await screen.findByText(/This is Holdpoint's check, not Anthropic's\./);
  expect([backend.inputs("choose_built_in"), backend.answers(), await accessibilityFindings()]).toEqual([
    [],
    [],
    [],
  ]);

  await user.click(await findButton("Continue with the built-in classifier"));
  await waitFor(() => expect(backend.answers()).toEqual([{ kind: "continue" }]));
  expect(backend.inputs("choose_built_in")).toEqual([{ session: "first" }]);
});

test("other sessions stay usable, and Ctrl+J leads back to the notice", async () => {
  const { backend, user } = await hold(notice(), { new_session: () => session("second") });
  expect(await accessibilityFindings()).toEqual([]);
  await user.click(await findButton("New session in shop"));
  await waitFor(() => expect(screen.queryByRole("alertdialog")).toBeNull());
  await user.keyboard("Please greet{Enter}");
  await waitFor(() => expect(backend.inputs("send_message")).toMatchObject([{ session: "second" }]));
  await findButton("first Action held");
  await findButton("1 waiting");

  await user.keyboard("{Control>}j{/Control}");
  await askIsArmed();
  await user.click(await findButton("Approve each action myself"));
  expect(backend.inputs("tell")).toMatchObject([
    { session: "first", intent: { answer: { kind: "approve_each" } } },
  ]);
  await backend.setLive("first", {});
  expect(screen.queryByRole("button", { name: /waiting|Action held/ })).toBeNull();
});

test("once the doctor finds the gateway fixed, Enter goes on with free checks", async () => {
  const { backend, user } = await hold(notice(), {
    plan_check: () => ({ gateway: GATEWAY, named: true, requests: 4, rehearsal: false }),
    check_gateway: () => checkup("eligible", "Server checks work on this route"),
  });
  await user.click(screen.getByText("Get free checks back"));
  await user.click(await within(theNotice()).findByRole("button", { name: "Check this gateway" }));
  await user.click(await findButton("Start the check"));
  await screen.findByText("Server checks work on this route");
  await user.keyboard("{Escape}");

  await askIsArmed();
  expect(await findButton("Continue with free checks")).toHaveFocus();
  expect(theNotice()).not.toHaveTextContent("billed");
  await user.keyboard("{Enter}");
  expect(backend.answers()).toEqual([{ kind: "try_server_checks" }]);
});

test("background work in the way of free checks is named, and ends only when the user agrees", async () => {
  const { backend, user } = await openPage({
    sessions: [
      session("first", { consent: { gateway: null, classifier: null }, server: server(CONTINUED, "billed") }),
    ],
    handlers: {
      tell: ({ intent }) =>
        intent.kind === "try_server_checks"
          ? Promise.reject(problem("A task runs", "server_checks_blocked"))
          : null,
    },
  });
  await showStatus(user);
  await user.click(await findButton("Try server checks again"));
  await findButton("Remove that and try again");

  const clock = stopTheClock();
  await backend.setLive("first", {
    ...WORK,
    asks: [{ id: "ask", about: notice({ cause: { kind: "restart_needed" } }) }],
  });
  expect(theNotice()).toHaveTextContent(/need a restart.*ends 1 background task/);
  expect(theNotice()).not.toHaveTextContent(GATEWAY);
  await clock.advance(500);
  await user.keyboard("{Escape}");
  await user.click(screen.getByRole("button", { name: "Remove that and try again" }));

  expect(backend.intents()).toMatchObject([
    { kind: "try_server_checks" },
    { answer: { kind: "cancel" } },
    { kind: "force_server_checks" },
  ]);
});

test("a denial with no verdict is unlike a flagged one, and billed checks ask first when they end background work", async () => {
  const { backend, user } = await openPage({
    sessions: [
      session("first", { server: server({ value: "no_verdicts", cause: "ids_rewritten" }, "no_verdicts") }),
    ],
    handlers: {
      classifier_settings: () => ({
        chosen: "claude-code",
        options: { model: null, trustedHosts: [], rules: [] },
        obstacle: null,
      }),
    },
    prepare: ({ entries }) =>
      (entries.first = [
        entry(1, toolCard(bash("risky"), { state: { is: "denied" } })),
        entry(
          2,
          toolCard(bash("count"), { state: { is: "no_verdict", cause: "ids_rewritten" }, decidedBy: null }),
        ),
      ]),
  });
  const transcript = await screen.findByRole("region", { name: "Transcript" });
  expect(transcript).toHaveTextContent(/risky\s*by the server\s*Flagged/);
  await expectText(transcript, /ids were rewritten.*Check this gateway.*Work in a sandbox.*Leave auto mode/);
  expect([chip().textContent, await accessibilityFindings()]).toEqual(["Checks: paused", []]);

  await backend.setLive("first", WORK);
  await user.click(await findButton("Go on with billed checks"));
  expect(await screen.findByRole("dialog")).toHaveTextContent("ends 1 background task");
  await user.keyboard("{Escape}");
  expect([screen.queryByRole("dialog"), backend.intents()]).toEqual([null, []]);

  await user.click(await findButton("Go on with billed checks"));
  await user.click(await findButton("End it and go on"));
  await backend.setLive("first", {});
  await user.click(await findButton("Go on with billed checks"));
  await waitFor(() => expect(backend.intents()).toEqual(Array(2).fill({ kind: "use_billed_checks" })));
});

test("the status row, the chip and the offer to try again follow the session", async () => {
  const { backend, user } = await openPage();
  await showStatus(user);
  const off = {
    kind: "setting",
    setting: "CLAUDE_CODE_AUTO_MODE_SERVER=0",
    source: text("the config"),
  } as const;
  const states: [ServerState, RegExp, "paused" | "billed" | "free", boolean][] = [
    [{ value: "no_verdicts", cause: "ids_rewritten" }, /No verdicts/, "paused", false],
    [CONTINUED, /Disabled.*you continued/, "billed", true],
    [{ value: "disabled", reason: off }, /Disabled.*CLAUDE_CODE_AUTO_MODE_SERVER=0/, "billed", true],
    [{ value: "enabled" }, /Enabled/, "free", false],
  ];
  for (const [state, row, checks, isOffered] of states) {
    await backend.emit({
      kind: "session",
      session: session("first", { server: server(state, checks === "paused" ? "no_verdicts" : checks) }),
    });
    await expectText(await screen.findByRole("group", { name: "This session" }), row);
    expect(chip()).toHaveTextContent(`Checks: ${checks}`);
    expect(screen.queryByRole("button", { name: "Try server checks again" }) !== null).toBe(isOffered);
  }
});
