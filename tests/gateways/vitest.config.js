import { defineConfig } from "vitest/config";
import { PATIENCE } from "../support/until.js";

export default defineConfig({
  test: {
    include: ["tests/gateways/*.test.js"],
    testTimeout: 600_000,
    expect: { poll: { timeout: PATIENCE, interval: 100 } },
  },
});
