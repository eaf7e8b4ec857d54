// What each kind of ask shows, and what its buttons send.

import { screen, waitFor, within } from "@testing-library/react";
import { expect, test } from "vitest";
import type { About, McpServer } from "../src/backend";
import { approval, bash, GATEWAY } from "./support/fixtures";
import {
  accessibilityFindings,
  askIsArmed,
  composer,
  findButton,
  openPage,
  type Page,
  stopTheClock,
  checkGateway,
} from "./support/page";

async function ask({ backend }: Page, about: About) {
  await backend.ask("first", about);
  await askIsArmed();
}

test("an approval shows hidden characters, and is denied with a reason, stopped, allowed once or always", async () => {
  const page = await openPage();
  const { backend, user } = page;
  await ask(page, approval(bash("ls # \u202Esl\u202C\u200B")));
  expect(screen.getByRole("region", { name: "Allow this action?" })).toHaveTextContent(
    "ls # U+202EslU+202CU+200B",
  );
  expect(await accessibilityFindings()).toEqual([]);
  await user.type(composer(), "Not in this folder{Enter}");
  await waitFor(() => expect(composer()).toHaveValue(""));

  await ask(page, approval());
  await user.click(await findButton("Stop"));
  await ask(page, approval());
  await user.keyboard("{Enter}");
  await ask(page, approval(bash("git init one"), "Bash(git init *)"));
  await user.click(await findButton("Always allow"));
  await backend.setLive("first", {});

  expect(backend.intents()).toMatchObject([
    { answer: { kind: "deny", reason: "Not in this folder" } },
    { kind: "stop" },
    { answer: { kind: "allow", always: false } },
    { answer: { kind: "allow", always: true } },
  ]);
  expect(composer()).toHaveFocus();
  expect(composer()).toHaveValue("");
});

test("“Always allow” on a Write says what it does, and only one dialog shows at a time", async () => {
  const page = await openPage({
    handlers: { plan_check: () => ({ gateway: GATEWAY, named: true, requests: 4, rehearsal: false }) },
  });
  await ask(
    page,
    approval({ id: "1", name: "Write", input: { file_path: "a.txt", content: "a" } }, "acceptEdits"),
  );
  const card = screen.getByRole("region", { name: "Allow this action?" });
  expect(card).toHaveTextContent("Lets Claude edit files without asking");
  expect(card).not.toHaveTextContent("acceptEdits");

  const shown = () =>
    screen
      .queryAllByRole("dialog")
      .filter((dialog) => !dialog.hasAttribute("data-covered"))
      .map(({ textContent }) => textContent);
  await checkGateway(page.user);
  await findButton("Start the check");
  await page.backend.emit({ kind: "confirm_quit", working: 1 });
  expect(shown()).toEqual([expect.stringContaining("Keep working")]);
  await page.user.keyboard("{Escape}");
  expect(shown()).toEqual([expect.stringContaining("Start the check")]);
  await page.user.keyboard("{Escape}");
  expect([shown(), page.backend.intents()]).toEqual([[], []]);
});

test.for([
  ["1", { kind: "allow", always: false }],
  ["2", { kind: "allow", always: true }],
  ["2{Enter}", { kind: "allow", always: true }],
  ["3{Enter}", { kind: "deny", reason: "" }],
  ["3use yarn{Enter}", { kind: "deny", reason: "use yarn" }],
  ["1 more thing first{Enter}", { kind: "deny", reason: "1 more thing first" }],
  ["2nd file only{Enter}", { kind: "deny", reason: "2nd file only" }],
  ["not 1{Enter}", { kind: "deny", reason: "not 1" }],
] as const)("an approval takes the composer's place, and %s answers it", async ([keys, answer]) => {
  const page = await openPage();
  await ask(page, { ...approval(bash("npm ci"), "Bash(npm ci)"), reach: "folder" } as About);
  expect(await findButton("Always allow")).toHaveAccessibleDescription(
    "Bash(npm ci) in this folder, until you remove the rule",
  );
  expect(screen.queryByRole("combobox", { name: "Mode" })).toBeNull();
  const clock = stopTheClock();

  await page.user.keyboard(keys);
  await clock.advance(1000);

  expect([page.backend.answers(), page.backend.inputs("send_message")]).toEqual([[answer], []]);
});

test("a digit answers no ask in its first moment, nor the one that takes its place", async () => {
  const { backend, user } = await openPage();
  const clock = stopTheClock();
  await backend.ask("first", approval());
  await clock.advance(500);
  await user.keyboard("1");
  await backend.ask("first", approval(bash("rm -r out")));
  await user.keyboard("1");
  await user.click(await findButton("Deny"));
  await clock.advance(1000);
  expect(backend.answers()).toEqual([]);
});

test("questions take one or several choices, and a plan is sent back or accepted", async () => {
  const page = await openPage();
  const { backend, user } = page;
  const options = (...labels: string[]) => labels.map((label) => ({ label, description: "", preview: null }));
  await ask(page, {
    kind: "questions",
    questions: [
      {
        question: "Which database?",
        header: "Storage",
        multiSelect: false,
        options: options("SQLite", "Postgres"),
      },
      { question: "Which checks?", header: "Checks", multiSelect: true, options: options("Lint", "Types") },
    ],
  });
  await user.click(screen.getByRole("radio", { name: "Postgres" }));
  for (const name of ["Lint", "Types"]) await user.click(screen.getByRole("checkbox", { name }));
  expect(await accessibilityFindings()).toEqual([]);
  await user.click(await findButton("Answer"));

  const plan: About = { kind: "plan", plan: "## Steps\n\n1. Add the table" };
  await ask(page, plan);
  await screen.findByRole("heading", { name: "Steps" });
  expect(await accessibilityFindings()).toEqual([]);
  await user.type(composer(), "Add an index too");
  await user.click(await findButton("Keep planning"));
  await waitFor(() => expect(composer()).toHaveValue(""));
  await ask(page, plan);
  await user.click(await findButton("Start in auto mode"));

  expect(backend.answers()).toEqual([
    { kind: "choose", answers: { "Which database?": "Postgres", "Which checks?": "Lint, Types" } },
    { kind: "deny", reason: "Add an index too" },
    { kind: "accept_plan", mode: "auto" },
  ]);
});

test("an MCP server's form is filled in or declined", async () => {
  const page = await openPage();
  const field = { description: "", required: true };
  const form: About = {
    kind: "elicitation",
    server: "ship",
    message: "Where should <b>this</b> go?",
    url: null,
    fields: [
      {
        ...field,
        name: "place",
        title: "Place",
        default: null,
        takes: { kind: "choice", many: false, options: [["staging", "Staging"]] },
      },
      {
        ...field,
        name: "copies",
        title: "Copies",
        default: 2,
        takes: { kind: "number", whole: true, min: null, max: null },
      },
    ],
  };
  await ask(page, form);
  expect(screen.getByText("Where should <b>this</b> go?")).toBeVisible();
  await page.user.selectOptions(screen.getByRole("combobox", { name: "Place" }), "staging");
  expect(await accessibilityFindings()).toEqual([]);
  await page.user.click(await findButton("Answer"));
  await ask(page, form);
  await page.user.click(await findButton("Decline"));

  expect(page.backend.answers()).toEqual([
    { kind: "fill", values: { place: "staging", copies: 2 } },
    { kind: "deny", reason: "" },
  ]);
});

test("MCP servers are signed in to, switched off and reconnected", async () => {
  const mcp: McpServer[] = [
    { name: "ship", status: "failed", error: "Connection closed" },
    { name: "wiki", status: "needs-auth", error: null },
  ];
  const opened: unknown[] = [];
  const { backend, user } = await openPage({
    handlers: {
      mcp_servers: () => mcp,
      order_mcp: ({ order }) => (order.kind === "sign_in" ? "https://wiki.example.com/authorization" : null),
    },
    prepare: ({ commands }) => (commands.open_link = (args) => opened.push(args)),
  });
  await user.keyboard("/mcp{Enter}");
  const dialog = await screen.findByRole("dialog");
  await waitFor(() => expect(backend.inputs("mcp_servers")).not.toEqual([]));
  await backend.setLive("first", { mcp });
  const row = (name: string) => within(dialog).getByRole("region", { name });
  expect(row("ship")).toHaveTextContent(/Failed.*Connection closed/);

  await user.click(within(row("wiki")).getByRole("button", { name: "Sign in" }));
  await user.type(
    await screen.findByRole("textbox", { name: "The address that your browser ended on" }),
    "http://localhost/?code=1",
  );
  expect([opened, await accessibilityFindings()]).toEqual([
    [{ url: "https://wiki.example.com/authorization" }],
    [],
  ]);
  await user.keyboard("{Enter}");
  await user.click(screen.getByRole("switch", { name: "wiki" }));
  await user.click(within(row("ship")).getByRole("button", { name: "Reconnect" }));

  expect(backend.inputs("order_mcp")).toMatchObject([
    { server: "wiki", order: { kind: "sign_in" } },
    { server: "wiki", order: { kind: "finish_sign_in", url: "http://localhost/?code=1" } },
    { server: "wiki", order: { kind: "switch", on: false } },
    { server: "ship", order: { kind: "reconnect" } },
  ]);
  await backend.setLive("first", {
    mcp: [
      { name: "ship", status: "connected", error: null },
      { name: "wiki", status: "disabled", error: null },
    ],
  });
  expect(dialog).toHaveTextContent(/ship.*Connected.*wiki.*Off/);
});
