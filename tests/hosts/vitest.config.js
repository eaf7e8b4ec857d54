import { defineConfig } from "vitest/config";
import { PATIENCE } from "../support/until.js";

export default defineConfig({
  test: {
    include: ["tests/hosts/*.test.js"],
    testTimeout: 4 * PATIENCE,
    expect: { poll: { timeout: PATIENCE, interval: 100 } },
  },
});
