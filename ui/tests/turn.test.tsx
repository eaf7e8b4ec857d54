// What a turn shows of its steps, and the composer's model picker and history.

import { screen, waitFor } from "@testing-library/react";
import { expect, test } from "vitest";
import type { Body, Model, ToolCard } from "../src/backend";
import { bash, entry, session, toolCard } from "./support/fixtures";
import { accessibilityFindings, composer, expectText, findButton, openPage } from "./support/page";

const findTranscript = () => screen.findByRole("region", { name: "Transcript" });
const openTranscript = (bodies: Body[]) =>
  openPage({
    prepare: ({ entries }) => (entries.first = bodies.map((body, index) => entry(index + 1, body))),
  });

test("a background command's card says whether it runs, was stopped, has died or has ended unseen", async () => {
  const server = (changes: Partial<ToolCard> = {}) => toolCard(bash("npm start"), { task: "b1", ...changes });
  const { backend } = await openTranscript([server()]);
  const transcript = await findTranscript();
  const change = (body: Body) => backend.emit({ kind: "entry", session: "first", entry: entry(1, body) });
  await backend.setLive("first", { tasks: [{ id: "b1", description: "Serve" }] });
  await expectText(transcript, /npm start\s*in the background/);
  await backend.setLive("first", { tasks: [{ id: "b2", description: "Another" }] });
  await expectText(transcript, /npm start\s*ended/);
  await change(server({ taskEnd: { status: "stopped", log: "" } }));
  await expectText(transcript, /npm start\s*stopped/);
  await change(server({ taskEnd: { status: "failed", log: "EADDRINUSE" } }));
  await expectText(transcript, /npm start\s*Failed\s*EADDRINUSE/);
});

test("the user's answer, an image and a subagent's report are shown, and no tool's internal name", async () => {
  const call = (name: string, input: object) => ({ id: name, name, input }) as ToolCard["call"];
  const { backend, user } = await openTranscript([
    toolCard(call("AskUserQuestion", { questions: [{ question: "Which database?" }] }), {
      answer: { kind: "choose", answers: { "Which database?": "Postgres" } },
    }),
    toolCard(call("TodoWrite", { todos: [] })),
    toolCard(call("Read", { file_path: "shot.png" }), { images: [{ mediaType: "image/png", data: "AA==" }] }),
    toolCard(call("Agent", { description: "Look around" })),
    toolCard(call("PushNotification", { message: "Done" })),
  ]);
  const transcript = await findTranscript();
  await expectText(transcript, /Which database\?.*Postgres/);
  expect(screen.getByRole("img", { name: "Image 1" })).toBeVisible();

  const report = entry(9, toolCard(call("SubagentHandback", { message: "Found **two** carts." })));
  backend.on({ entries: () => ({ entries: [report], moreBefore: false, moreAfter: false }) });
  await user.click(await findButton("4 steps"));
  await user.click(await findButton(/Look around/));
  await expectText(transcript, /Found two carts\..*Push notification/);
  expect(transcript).not.toHaveTextContent(/AskUserQuestion|TodoWrite|Handback|Agent/);
  expect(await accessibilityFindings()).toEqual([]);
});

test("a failed turn can be tried again, and the composer has either Send or Stop", async () => {
  const { backend, user } = await openPage({ sessions: [session("first", { unfinished: "failed" })] });
  await user.click(await findButton("Try again"));
  expect(backend.intents()).toEqual([{ kind: "go_on" }]);

  const offered = () => screen.getAllByRole("button", { name: /^(Send|Stop)$/ }).map(({ title }) => title);
  await backend.setLive("first", { activity: { kind: "working" } });
  expect(offered()).toEqual(["Stop"]);
  await user.keyboard("also");
  expect(offered()).toEqual(["Send"]);
});

test("the composer names the model, and /model opens the choice of model, effort and gateway", async () => {
  const model = (value: string, resolvedModel: string): Model => ({
    value,
    resolvedModel,
    displayName: value,
    description: "",
    supportsAutoMode: true,
    supportedEffortLevels: ["low"],
  });
  const models = [model("default", "claude-opus-5-1"), model("sonnet", "claude-sonnet-5")];
  const { backend, user } = await openPage({
    handlers: { abilities: () => ({ commands: [], models }), profile_names: () => ["work"] },
  });
  await findButton("Model: Opus 5.1");
  await user.keyboard("/model{Enter}");
  await user.selectOptions(await screen.findByRole("combobox", { name: "Gateway profile" }), "work");
  await user.selectOptions(screen.getByRole("combobox", { name: "Effort" }), "low");
  await user.click(screen.getByRole("radio", { name: "Sonnet 5" }));
  expect(await accessibilityFindings()).toEqual([]);
  await user.keyboard("{Escape}");

  expect(composer()).toHaveFocus();
  expect(backend.intents()).toEqual([
    { kind: "set_profile", profile: "work" },
    { kind: "set_effort", effort: "low" },
    { kind: "set_model", model: "sonnet" },
  ]);
  await user.keyboard("/model haiku{Enter}");
  await waitFor(() =>
    expect(backend.inputs("send_message")).toMatchObject([{ message: { text: "/model haiku" } }]),
  );
});

test("Ctrl+R finds an earlier message, and neither sends nor loses what was typed", async () => {
  const { backend, user } = await openPage({
    handlers: { prompt_history: () => ["Fix the cart", "Add a test", "Test the\nCART again"] },
  });
  await user.keyboard("{Control>}r{/Control}quince");
  await screen.findByText(/No earlier message/);
  await user.keyboard("{Enter}{Escape}");
  expect(composer()).toHaveValue("quince");

  await user.clear(composer());
  await user.keyboard("cart{Control>}r{/Control}");
  expect(await screen.findAllByRole("option", { name: /cart/i })).toHaveLength(2);
  await user.keyboard("{Control>}r{/Control}{Enter}");
  expect(composer()).toHaveValue("Test the\nCART again");
  expect([backend.inputs("send_message"), backend.intents()]).toEqual([[], []]);
});
