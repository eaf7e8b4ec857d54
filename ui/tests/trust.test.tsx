// The trust question shows what a yes would accept.

import { screen, within } from "@testing-library/react";
import { expect, test } from "vitest";
import { accessibilityFindings, findButton, openPage } from "./support/page";

test("changed settings are listed as text, each with its value or its removal", async () => {
  const file = ".claude/settings.json";
  const changes = [
    { file, name: "env.ANTHROPIC_BASE_URL", value: "https://<b>other</b>.example" },
    { file, name: "apiKeyHelper", value: null },
    { file: ".mcp.json", name: "", value: "" },
  ];
  const asks = [{ id: "ask", about: { kind: "trust", folder: "/shop", known: true, changes } as const }];
  await openPage({ prepare: (backend) => backend.setLive("first", { asks }) });

  await findButton("Accept these settings");
  const items = within(screen.getByRole("list", { name: "The folder's settings" })).getAllByRole("listitem");
  expect(items.map((item) => item.textContent)).toEqual([
    `${file}: env.ANTHROPIC_BASE_URLhttps://<b>other</b>.example`,
    `${file}: apiKeyHelperRemoved`,
    ".mcp.jsonHoldpoint cannot read this file, so check it yourself.",
  ]);
  expect(await accessibilityFindings()).toEqual([]);
});
