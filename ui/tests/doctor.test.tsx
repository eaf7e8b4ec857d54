import { fireEvent, screen, waitFor, within } from "@testing-library/react";
import { expect, test } from "vitest";
import { bash, checkup, entry, GATEWAY, settingsView, text, toolCard } from "./support/fixtures";
import { accessibilityFindings, findButton, openPage, checkGateway } from "./support/page";

const PLAN = { gateway: GATEWAY, named: true, requests: 4, rehearsal: false };

test("a fixed gateway offers to undo what was set up for the broken one", async () => {
  const offers = [{ remedy: "move_sessions", label: text("Move 1 session back to server checks") } as const];
  const { backend, user } = await openPage({
    handlers: {
      plan_check: () => PLAN,
      check_gateway: () => ({
        ...checkup("eligible", "Server checks work on this route", { cost: text("1 billed check so far") }),
        leftovers: { offers, stillOff: null },
      }),
      restore_server_checks: () => ({ offers: [], stillOff: null }),
    },
  });
  await checkGateway(user);
  await user.click(await findButton("Start the check"));
  await screen.findByRole("checkbox", { name: "Move 1 session back to server checks", checked: true });
  expect(screen.getByRole("dialog")).toHaveTextContent(/Server checks work on this route.*1 billed check/);
  expect(await accessibilityFindings()).toEqual([]);

  await user.click(await findButton("Apply"));
  await waitFor(() => expect(screen.queryByRole("checkbox")).toBeNull());
  expect(backend.inputs("restore_server_checks")).toEqual([
    { target: { session: "first" }, remedies: ["move_sessions"] },
  ]);
  await user.keyboard("{Escape}");
  expect(screen.queryByRole("dialog")).toBeNull();
});

test("a profile that cannot be probed says so at once", async () => {
  const form = {
    name: "cloud",
    provider: "bedrock",
    baseUrl: "",
    credential: { kind: "none" },
    model: "",
  } as const;
  const profiles = [
    { form: { ...form, headers: [] }, host: null, env: [], problem: null, takesCredential: false },
  ];
  const { backend, user } = await openPage({
    handlers: {
      settings_view: () => settingsView({ profiles }),
      plan_check: () => ({ ...PLAN, requests: 0 }),
      check_gateway: () =>
        checkup("inconclusive", "Holdpoint cannot send requests of its own through Bedrock"),
    },
  });
  await user.click(await findButton("Settings"));
  await screen.findByRole("article", { name: "cloud" });
  await user.click(await findButton("Check this gateway"));
  await screen.findByText("Holdpoint cannot send requests of its own through Bedrock");
  expect(screen.getByRole("dialog")).toHaveTextContent("Sessions on this route: 0 with server checks");
  expect(backend.inputs("check_gateway")).toMatchObject([{ target: { profile: "cloud" } }]);
});

test("a card with no verdict leads to the doctor, where a held-down Enter starts nothing", async () => {
  const card = toolCard(bash("make"), { state: { is: "no_verdict", cause: "ids_rewritten" } });
  const { backend, user } = await openPage({
    handlers: {
      plan_check: () => PLAN,
      check_gateway: () => checkup("ids_rewritten", "The gateway rewrites tool-use ids"),
    },
    prepare: ({ entries }) => (entries.first = [entry(1, card)]),
  });
  const transcript = await screen.findByRole("region", { name: "Transcript" });
  (await within(transcript).findByRole("button", { name: "Check this gateway" })).focus();
  await user.keyboard("{Enter>}");
  const start = await findButton("Start the check");
  expect(start).toHaveFocus();
  expect(fireEvent.keyDown(start, { key: "Enter", code: "Enter" })).toBe(false);

  await user.click(start);
  await screen.findByText("The gateway rewrites tool-use ids");
  expect(backend.inputs("check_gateway")).toHaveLength(1);
});

test("a check goes on when its dialog is closed, reports its finding, and is not paid for twice", async () => {
  const { backend, user } = await openPage({ handlers: { plan_check: () => PLAN } });
  const check = backend.defer("check_gateway");
  await checkGateway(user);
  await user.click(await findButton("Start the check"));
  await user.keyboard("{Escape}");

  await check.resolve(checkup("results_dropped", "The gateway drops the verdicts"));

  expect(await screen.findByRole("alert")).toHaveTextContent("The gateway drops the verdicts");
  await user.click(await findButton("Check this gateway"));
  await findButton("Copy report for your admin");
  expect(backend.inputs("check_gateway")).toHaveLength(1);
});
