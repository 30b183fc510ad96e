import { defineConfig } from "vitest/config";

export default defineConfig({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: ["{lib,examples,scripts,components,app}/**/*.test.ts"],
    globalSetup: ["lib/testing/build.ts"],
    // Most tests wait on a database or a child process, so the spare core that Vitest leaves would idle.
    maxWorkers: "100%",
    // Loading Prisma and the verbs again for each file took a minute in all.
    isolate: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
