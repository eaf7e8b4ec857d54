import { screen, within } from "@testing-library/react";
import { expect, test, vi } from "vitest";
import type { Handlers } from "./support/backend";
import { figures, GATEWAY, session } from "./support/fixtures";
import { accessibilityFindings, expectText, findButton, openPage, showStatus } from "./support/page";

const MEASURED = figures({
  fallbackChecks: 1,
  fallbackCost: { usd: 0.0712, basis: "measured", complete: true },
});
const USAGE: Handlers = {
  usage: () => ({
    total: MEASURED,
    days: [{ ...MEASURED, day: "2026-01-01" }],
    gateways: [{ ...MEASURED, gateway: GATEWAY }],
    sessions: [{ ...MEASURED, session: "second", title: "Please count" }],
  }),
  daily_limits: () => [{ key: GATEWAY, gateway: GATEWAY, limit: null, today: 1 }],
  set_daily_limit: () => null,
};

test("a session's cost follows the ledger", async () => {
  const during = figures({
    modelCost: { usd: 0.01, basis: "estimated", complete: true },
    fallbackChecks: 1,
    fallbackCost: { usd: null, basis: "unknown", complete: false },
  });
  const { backend, user } = await openPage({ handlers: { session_usage: () => during } });
  await showStatus(user);
  const cost = await screen.findByRole("region", { name: "Cost of this session" });
  await expectText(cost, /^\s*Cost\s*at least \$0\.01 estimated$/);
  await user.click(within(cost).getByText("Cost"));
  await expectText(cost, /estimated.*Billed checks\s*1 counted\s*Cost of billed checks\s*unknown/);

  backend.on({ session_usage: () => MEASURED });
  await backend.emit({ kind: "usage_changed", session: "first" });
  await expectText(cost, /Cost of billed checks\s*\$0\.0712 measured/);
});

test("the usage page has a chart and tables, takes a daily limit, and leads to a session", async () => {
  const { backend, user } = await openPage({
    sessions: [session("first"), session("second")],
    handlers: USAGE,
  });
  await user.click(await findButton(/^Usage/));
  await screen.findByRole("img", { name: /^Cost for each day/ });
  const cells = within(screen.getByRole("table", { name: "By gateway" })).getAllByRole("cell");
  expect(cells.slice(1).map(({ textContent }) => textContent)).toEqual(["0", "1", "$0.0712 measured"]);
  expect(await accessibilityFindings()).toEqual([]);

  const limit = await screen.findByRole("textbox", { name: `Daily limit for ${GATEWAY}` });
  await user.type(limit, "1.000{Enter}");
  expect(screen.getByRole("alert")).toHaveTextContent("whole number");
  await user.clear(limit);
  await user.type(limit, " 2 {Enter}");
  expect(backend.inputs("set_daily_limit")).toEqual([{ gateway: GATEWAY, limit: 2 }]);

  await user.click(await findButton("Please count"));
  expect(screen.getByRole("heading", { level: 1 })).toHaveTextContent("second");
});

test("the figures are loaded again at midnight", async () => {
  vi.setSystemTime("2026-01-01T23:59:59.900");
  const { backend, user } = await openPage({ handlers: USAGE });
  await user.click(await findButton(/^Usage/));
  await screen.findByRole("img", { name: /^Cost for each day/ });
  const limitLoads = backend.inputs("daily_limits").length;

  vi.setSystemTime("2026-01-02T00:00:00.100");

  await expect.poll(() => backend.inputs("usage").length).toBe(2);
  await expect.poll(() => backend.inputs("daily_limits").length).toBeGreaterThan(limitLoads);
});
