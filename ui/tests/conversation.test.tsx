// The transcript, the queue, rewinding and the slash commands.

import { fireEvent, screen, waitFor, within } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Body, Message, Rule } from "../src/backend";
import type { Handlers } from "./support/backend";
import { bash, entry, FOLDER, problem, session, toolCard } from "./support/fixtures";
import {
  accessibilityFindings,
  askIsArmed,
  composer,
  expectText,
  findButton,
  openPage,
} from "./support/page";

const message = (text: string): Message => ({ id: text, text, images: [] });
const userSays = (text: string): Body => ({ kind: "user", ...message(text) });
const findTranscript = () => screen.findByRole("region", { name: "Transcript" });
const inDialog = () => within(screen.getByRole("dialog"));

const openTranscript = (bodies: Body[], handlers: Handlers = {}) =>
  openPage({
    handlers,
    prepare: ({ entries }) => (entries.first = bodies.map((body, index) => entry(index + 1, body))),
  });

test("output stays text: no HTML, no remote image, no link but http(s)", async () => {
  const html = `<img src=x onerror="document.title='ran'"><b id=bold>bold</b>`;
  const links =
    "![logo](https://example.com/logo.png) [script](javascript:void(0)) [file](file:///etc) [docs](https://example.com/docs)";
  const { user } = await openTranscript([
    userSays(html),
    toolCard(bash("cat page.html"), { output: html }),
    { kind: "assistant", text: `${html}\n\n${links}` },
  ]);
  await screen.findByRole("link", { name: "docs" });
  await user.click(await findButton("1 step"));
  await user.click(await findButton(/cat page/));

  expect((await findTranscript()).textContent.split(html)).toHaveLength(4);
  expect(document.querySelectorAll("img, #bold")).toHaveLength(0);
  expect([...document.links].map(({ href }) => href)).toEqual([
    "https://example.com/logo.png",
    "https://example.com/docs",
  ]);
  expect(await accessibilityFindings()).toEqual([]);
});

test("a card says who decided, and an edit shows as a diff", async () => {
  const input = { file_path: `${FOLDER}/price.js`, old_string: "price = 1", new_string: "price = 2" };
  const { user } = await openTranscript([
    toolCard(bash("one"), { decidedBy: "user" }),
    toolCard(bash("two"), { decidedBy: "user", state: { is: "denied" } }),
    toolCard(bash("three"), {
      decidedBy: "built_in",
      state: { is: "denied" },
      reason: "<b>Nobody</b> asked.",
    }),
    toolCard({ id: "edit", name: "Edit", input }, { decidedBy: "no_check" }),
    { kind: "compacted", tokens: null },
  ]);
  const transcript = await findTranscript();
  expect(transcript).not.toHaveTextContent(/one|Billed|price/);
  await user.click(await findButton("4 steps"));
  await user.click(await findButton(/price\.js/));
  await expectText(
    transcript,
    /one\s*by you.*two\s*by you.*three.*Billed.*<b>Nobody<\/b> asked\..*Edit.*no check needed.*Conversation compacted/,
  );
  await waitFor(() => expect(transcript.querySelector("[data-sign='+']")).toHaveTextContent("price = 2"));
});

test("Enter steers, Alt+Enter queues, and a running command shows its time and output", async () => {
  const since = new Date(Date.now() - 5000).toISOString();
  const { backend, user } = await openTranscript(
    [toolCard(bash("make"), { state: { is: "running" }, since })],
    { running_output: () => "compiling" },
  );
  await backend.setLive("first", { activity: { kind: "working" } });
  await expectText(await findTranscript(), /\d+ sec.*compiling/);
  await user.keyboard("use quinces{Enter}");
  await waitFor(() => expect(composer()).toHaveValue(""));
  await user.keyboard("tidy up{Alt>}{Enter}{/Alt}");
  await waitFor(() =>
    expect(backend.inputs("send_message")).toMatchObject([
      { message: { text: "use quinces" }, steer: true },
      { message: { text: "tidy up" }, steer: false },
    ]),
  );

  backend.queues.first = [message("use quinces")];
  const steered = session("first", { steering: ["use quinces"], context: { used: 70, window: 100 } });
  await backend.emit({ kind: "session", session: steered }, { kind: "queue", session: "first" } as never);
  await expectText(
    await screen.findByRole("region", { name: "Queued messages" }),
    /at its next step.*use quinces/,
  );
  expect(await accessibilityFindings()).toEqual([]);

  await user.click(await findButton(/^Context: 70% full/));
  await user.click(await screen.findByRole("menuitem", { name: /^Compact/ }));
  expect(backend.intents()).toEqual([{ kind: "send", text: "/compact", images: [] }]);
});

test("messages that could not start are shown as not sent, and a double click withdraws one", async () => {
  const { backend, user } = await openPage({
    prepare(backend) {
      backend.queues.first = ["one", "two"].map(message);
      backend.entries.first = [entry(1, { kind: "problem", ...problem(`${FOLDER} does not exist`) })];
    },
  });
  await expectText(await screen.findByRole("region", { name: "Queued messages" }), /not sent.*one.*two/);
  await expectText(await findTranscript(), FOLDER);
  await user.click(await findButton("Send now"));

  const [first, second] = screen.getAllByRole("button", { name: /^Withdraw/ }) as [HTMLElement, HTMLElement];
  await user.click(second);
  fireEvent.mouseDown(first, { detail: 2 });
  fireEvent.click(first, { detail: 2 });
  await backend.emit();
  expect(backend.intents()).toEqual([{ kind: "send_queue" }, { kind: "withdraw", id: "two" }]);
});

const REWIND_PLAN = {
  files: [{ path: `${FOLDER}/a.txt`, effect: "revert" as const, isConflict: false }],
  unrestorable: [],
  isByClaude: true,
  hasGaps: false,
  hasHeadMoved: false,
  version: "1",
};

const REWIND: Handlers = {
  sent_messages: () => [{ seq: 1, id: "Write of a quince", start: "Write of a quince" }],
  plan_rewind: () => REWIND_PLAN,
  rewind: ({ conversation }) => ({
    skipped: [],
    message: conversation ? message("Write of a quince") : null,
  }),
  rewind_conversation: () => message("Write of a quince"),
  undo_rewind: () => null,
  fork_before: () => session("fork"),
};

async function chooseRewind(name: RegExp) {
  const choice = await screen.findByRole("radio", { name });
  await waitFor(() => expect(choice).toBeEnabled());
  fireEvent.click(choice);
}

test("Esc Esc takes back a message and its files, and a fork begins before one", async () => {
  const { backend, user } = await openTranscript(
    [userSays("Write of a quince"), { kind: "assistant", text: "Written." }],
    REWIND,
  );
  await user.keyboard("{Escape}{Escape}");
  await chooseRewind(/^Conversation and files/);
  expect(screen.getByRole("dialog")).toHaveTextContent("a.txt");
  expect([backend.inputs("rewind"), await accessibilityFindings()]).toEqual([[], []]);
  await user.click(await findButton("Rewind both"));
  await waitFor(() => expect(composer()).toHaveValue("Write of a quince"));
  expect(backend.inputs("rewind").at(-1)).toMatchObject({ conversation: true });

  await backend.emit({ kind: "session", session: session("first", { cuts: [{ from: 2, to: 2 }] }) });
  expect((await screen.findByText("Written.")).closest("[data-cut]")).not.toBeNull();
  expect(await accessibilityFindings()).toEqual([]);

  backend.drafts.fork = "Write of a pear";
  await user.click(await findButton("Edit and resend"));
  await chooseRewind(/^A fork from here/);
  await user.click(inDialog().getByRole("button", { name: "Fork" }));
  await waitFor(() => expect(composer()).toHaveValue("Write of a pear"));
  expect(screen.queryByText("Written.")).toBeNull();
});

test("a rewind of files asks for trust first, names the true loss and can be undone", async () => {
  const { backend, user } = await openTranscript([userSays("Write of a quince")], REWIND);
  const preview = backend.defer("plan_rewind");
  await user.click(await findButton("Rewind"));
  await screen.findByRole("dialog");
  await backend.ask("first", { kind: "trust", folder: FOLDER, known: false, changes: [] });
  expect(screen.queryByRole("dialog")).toBeNull();
  await askIsArmed();
  await user.click(await findButton("Trust this folder"));
  await backend.setLive("first", {});
  await preview.resolve(REWIND_PLAN);

  await chooseRewind(/^Files/);
  expect(screen.getByRole("dialog")).toHaveTextContent(/whether Claude, a command or you made it.*a\.txt/);
  await user.click(await findButton("Rewind files"));
  await screen.findByText(/Files rewound/);
  await waitFor(() => expect(composer()).toHaveFocus());
  expect(backend.inputs("rewind_conversation")).toEqual([]);

  await backend.emit({ kind: "session", session: session("first", { rewinds: ["1"] }) });
  await user.keyboard("{Control>}k{/Control}undo the last rewind{Enter}");
  await screen.findByText(/Rewind undone/);
  expect(backend.inputs("undo_rewind")).toEqual([{ session: "first" }]);
});

test("the terminal's commands lead somewhere", async () => {
  const commands = ["compact", "context", "heapdump", "__internal"].map((name) => ({
    name,
    description: "",
    argumentHint: "",
  }));
  const make: Rule = {
    rule: "Bash(make *)",
    behavior: "allow",
    source: "userSettings",
    editability: "persistent",
  };
  let rules: Rule[] = [{ ...make, rule: "WebFetch", behavior: "deny" }, make];
  const { backend, user } = await openPage({
    handlers: {
      ...REWIND,
      abilities: () => ({ commands, models: [] }),
      ask_aside: () => "A **fruit**.",
      mcp_servers: () => [],
      permissions: () => ({ rules, folders: ["/home/docs"] }),
      remove_rule: ({ rule }) => ((rules = rules.filter((other) => other.rule !== rule.rule)), null),
      review: () => ({ kind: "no_repository" }),
      review_notes: () => ({ comments: [], viewed: {}, message: "" }),
    },
  });
  const send = async (text: string) => {
    await user.paste(`${text} `);
    await user.keyboard("{Enter}");
    await waitFor(() => expect(backend.drafts.first).toBe(""));
  };
  await backend.setLive("first", { statusLine: "on shop" });
  expect(screen.getByRole("note")).toHaveTextContent("on shop");
  await user.keyboard("/");
  const menu = screen.getByRole("listbox").textContent;
  for (const name of "compact permissions rewind add-dir resume login memory hooks mcp diff tasks plan btw context help".split(
    " ",
  ))
    expect(menu).toContain(`/${name}`);
  expect(menu).not.toMatch(/\/(__|heapdump)/);
  await user.keyboard("{Backspace}");

  await send("/btw what is a quince?");
  await expectText(screen.getByRole("main"), "A fruit.");
  for (const [command, shown] of [
    ["/help", "Esc Esc"],
    ["/resume", "first"],
    ["/rewind", "To before this message"],
    ["/mcp", "no MCP server"],
  ] as const) {
    await send(command);
    await expectText(await screen.findByRole("dialog"), shown);
    await user.keyboard("{Escape}");
    expect(screen.queryByRole("dialog")).toBeNull();
  }

  await send("/permissions");
  const dialog = await screen.findByRole("dialog");
  await expectText(dialog, /WebFetch\s*your settings.*Bash\(make \*\).*home\/docs/);
  expect(await accessibilityFindings()).toEqual([]);
  await user.click(await findButton("Remove Bash(make *)"));
  await waitFor(() => expect(dialog).not.toHaveTextContent("make"));
  await user.keyboard("{Escape}");

  for (const command of ["!echo 42", "/add-dir /home/docs", "/plan", "/diff"]) await send(command);
  await screen.findByRole("region", { name: "Review changes" });
  expect([backend.intents(), backend.inputs("send_message")]).toEqual([
    [
      { kind: "run_command", command: "echo 42" },
      { kind: "add_folder", folder: "/home/docs" },
      { kind: "set_mode", mode: "plan" },
    ],
    [],
  ]);
});
