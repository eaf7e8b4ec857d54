import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

// Timeouts only end a test that hangs, so they leave room for a heavily loaded machine.
const program = {
  testTimeout: 300_000,
  hookTimeout: 60_000,
  expect: { poll: { timeout: 60_000, interval: 100 } },
};

export default defineConfig({
  test: {
    maxWorkers: Math.min(availableParallelism(), 6),
    projects: [
      { test: { name: "ui", include: ["ui/**/*.test.{js,ts,tsx}"], testTimeout: 60_000 } },
      { test: { name: "cli", include: ["tests/cli/**/*.test.js"], ...program } },
      { test: { name: "faults", include: ["tests/faults/**/*.test.js"], ...program } },
      { test: { name: "window", include: ["tests/window/**/*.test.js"], ...program } },
    ],
  },
});
