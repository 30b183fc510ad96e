// Takes the README's screenshots from the built dashboard, with the demo: `npm run screenshots`.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { packagePath } from "../lib/package-root.ts";
import { findBrowser } from "./browser.ts";

const SHOTS = { overview: "/", review: "/rules?recommended=1" };

const home = mkdtempSync(join(tmpdir(), "sancho-"));
const server = spawn(process.execPath, [packagePath("bin", "sancho.cjs"), "serve", "--port", "0", "--demo"], {
  env: { PATH: process.env.PATH, NODE_ENV: "production", HOME: home, SANCHO_HOME: home },
});
const browser = await chromium.launch({ executablePath: findBrowser() });
try {
  const url = await new Promise<string>((resolve, reject) => {
    server.stderr.on("data", (text) => {
      const found = /running at (http\S+)/.exec(String(text))?.[1];
      if (found) resolve(found);
    });
    server.on("close", () => reject(new Error("The dashboard did not start; run `npm run build` first.")));
  });
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce" });
  for (const [name, path] of Object.entries(SHOTS)) {
    await page.goto(url + path, { waitUntil: "networkidle" });
    await page.screenshot({ path: packagePath("docs", "images", `${name}.png`) });
  }
} finally {
  await browser.close();
  if (server.kill()) await once(server, "close");
  rmSync(home, { recursive: true });
}
