import { expect, test } from "vitest";
import { stoppedBySandbox } from "./stoppedBySandbox";

test.for([
  ["sandbox", "failed", "touch: cannot touch '/a': Read-only file system", true],
  ["sandbox", "failed", "npm error code EROFS", true],
  ["sandbox", "done", "<sandbox_violations>\ndeny network-outbound a:443\n</sandbox_violations>", true],
  ["sandbox", "failed", "1 test failed", false],
  ["sandbox", "done", "errors.md: Read-only file system", false],
  ["user", "failed", "touch: cannot touch '/a': Read-only file system", false],
] as const)("decided by %s, %s with %j", ([decidedBy, is, output, expected]) => {
  expect(stoppedBySandbox({ decidedBy, state: { is }, output })).toBe(expected);
});
