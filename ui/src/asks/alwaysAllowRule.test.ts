import { expect, test } from "vitest";
import { grantsOf } from "./alwaysAllowRule";

test.each([
  ["acceptEdits", true, ""],
  ["acceptEdits, /tmp/a/**", true, "/tmp/a/**"],
  ["/tmp/a/**, acceptEdits", true, "/tmp/a/**"],
  ["Bash(echo a, acceptEdits, b)", false, "Bash(echo a, acceptEdits, b)"],
])("what %s grants", (rule, acceptsEdits, rules) => {
  expect(grantsOf(rule)).toEqual({ acceptsEdits, rules });
});
