import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { PATIENCE } from "./tests/support/until.js";

const program = {
  testTimeout: 4 * PATIENCE,
  hookTimeout: 60_000,
  expect: { poll: { timeout: PATIENCE, interval: 100 } },
};

export default defineConfig({
  test: {
    // Many tests wait for another program, so one more runs at once than there are cores.
    maxWorkers: Math.min(availableParallelism() + 1, 6),
    projects: [
      { test: { name: "ui", include: ["ui/src/**/*.test.{ts,tsx}"], css: true, testTimeout: 60_000 } },
      {
        test: {
          name: "components",
          include: ["ui/tests/**/*.test.{ts,tsx}"],
          environment: "jsdom",
          setupFiles: ["ui/tests/support/setup.tsx"],
          testTimeout: 60_000,
          expect: { poll: { timeout: 20_000, interval: 10 } },
        },
      },
      { test: { name: "cli", include: ["tests/cli/**/*.test.js"], ...program } },
      { test: { name: "service", include: ["tests/service/**/*.test.js"], ...program } },
      { test: { name: "chromium", include: ["tests/chromium/**/*.test.js"], ...program } },
      { test: { name: "faults", include: ["tests/faults/**/*.test.js"], ...program } },
      { test: { name: "window", include: ["tests/window/**/*.test.js"], ...program } },
    ],
  },
});
