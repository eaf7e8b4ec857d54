import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["tests/tour/*.test.js"], testTimeout: 1_200_000, expect: { poll: { timeout: 30_000 } } },
});
