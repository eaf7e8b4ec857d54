import { expect, test } from "vitest";
import { modelName } from "./modelName";

test.each([
  ["claude-sonnet-5", "Sonnet 5"],
  ["claude-opus-4-1-20250805", "Opus 4.1"],
  ["claude-opus-4-20250514", "Opus 4"],
  ["us.anthropic.claude-haiku-4-5-20251001-v1:0", "Haiku 4.5"],
  ["claude-sonnet-4-5@20250929", "Sonnet 4.5"],
  ["claude-opus-5[1m]", "Opus 5 (1M)"],
  ["team-default", "team-default"],
])("%s is named %s", (id, name) => {
  expect(modelName(id)).toBe(name);
});
