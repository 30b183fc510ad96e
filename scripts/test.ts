// Everything that CI checks: lint, types, unit tests, and a browser against the production build.
import { spawnSync } from "node:child_process";
import { ensureBrowser } from "./browser.ts";

function step(program: string, ...args: string[]): void {
  console.error(`\n> ${program} ${args.join(" ")}`);
  const { status } = spawnSync(program, args, { stdio: "inherit", shell: process.platform === "win32" });
  if (status !== 0) process.exit(status ?? 1);
}

ensureBrowser();
step("biome", "ci", "--error-on-warnings");
step("tsx", "scripts/build.ts");
step("tsc");
step("vitest", "run");
step("playwright", "test");
