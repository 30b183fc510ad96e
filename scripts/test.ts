// Everything that CI checks: lint, types, unit tests, and a browser against the production build.
// With --quick, only what needs no build, browser or server.

import { spawnSync } from "node:child_process";
import { ensureBrowser } from "./browser.ts";
import { generateClient } from "./generate.ts";

function step(program: string, ...args: string[]): void {
  console.error(`\n> ${program} ${args.join(" ")}`);
  const { status } = spawnSync(program, args, { stdio: "inherit", shell: process.platform === "win32" });
  if (status !== 0) process.exit(status ?? 1);
}

step("biome", "ci", "--error-on-warnings");
if (process.argv.includes("--quick")) {
  generateClient();
  step("tsc");
  step("vitest", "run", "--mode", "quick");
} else {
  ensureBrowser();
  step("tsx", "scripts/build.ts");
  step("tsc");
  step("vitest", "run");
  step("playwright", "test");
}
