import { defineConfig } from "vitest/config";

export default defineConfig({ test: { include: ["tests/gateways/*.test.js"], testTimeout: 600_000 } });
