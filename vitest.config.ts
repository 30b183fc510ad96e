import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { V8_FLAGS } from "./lib/cli/v8-flags.ts";
import { quickTests, TEST_FOLDERS } from "./scripts/quick-tests.ts";

export default defineConfig(({ mode }) => ({
  resolve: { alias: { "@": import.meta.dirname } },
  test: {
    include: mode === "quick" ? quickTests() : [`{${TEST_FOLDERS}}/**/*.test.ts`],
    globalSetup: mode === "quick" ? [] : ["lib/testing/build.ts"],
    // Most tests wait on a database or a child process, so one worker more than cores keeps them busy.
    maxWorkers: Math.min(availableParallelism() + 1, 8),
    // Loading Prisma and the verbs again for each file took a minute in all.
    isolate: false,
    // With the time-out, this is the cap under which the parsers are fuzzed.
    execArgv: ["--max-old-space-size=2048", ...V8_FLAGS],
    // Or the first secret would leave a key in the developer's own SANCHO_HOME.
    env: { SANCHO_REDACTION_KEY: "for tests" },
    restoreMocks: true,
    unstubEnvs: true,
    setupFiles: ["lib/testing/unstub.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));
