import { defineConfig } from "@playwright/test";
import { findBrowser } from "./scripts/browser.ts";

export default defineConfig({
  testDir: "e2e",
  timeout: 180_000,
  expect: { timeout: 30_000 },
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    // Otherwise a control that never shows holds a worker for the whole of a test's time.
    actionTimeout: 60_000,
    viewport: { width: 1440, height: 900 },
    // Without a GPU, drawing each frame of an animation takes the cores from the tests.
    contextOptions: { reducedMotion: "reduce" },
    launchOptions: { executablePath: findBrowser(), args: ["--disable-quic", "--disable-gpu"] },
  },
});
