import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["{lib,examples,scripts,components,app}/**/*.test.ts"],
    globalSetup: ["lib/testing/build.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
