import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import { onPath } from "../lib/adapters/wrapper/find-program.ts";
import { packagePath } from "../lib/package-root.ts";

/** CHROMIUM_PATH, else Playwright's own browser, else one on PATH. */
export function findBrowser(): string | undefined {
  const installed = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"].flatMap(
    onPath,
  );
  return [process.env.CHROMIUM_PATH, chromium.executablePath(), ...installed].find(
    (path) => path && existsSync(path),
  );
}

export function ensureBrowser(): void {
  const debian = process.getuid?.() === 0 && existsSync("/etc/debian_version");
  const installers = [
    ...(debian
      ? [
          [
            "sh",
            "-c",
            "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium-headless-shell",
          ],
        ]
      : []),
    [process.execPath, packagePath("node_modules/@playwright/test/cli.js"), "install", "chromium"],
  ];
  for (const [program = "", ...args] of installers)
    if (!findBrowser()) spawnSync(program, args, { stdio: "inherit" });
  if (!findBrowser()) {
    console.error("No browser could be installed. Install Chromium, or name one in CHROMIUM_PATH.");
    process.exit(1);
  }
}
