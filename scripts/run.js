// The way into every npm script. It is plain JavaScript because it runs before anything is installed.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

/** @param {string} program @param {string[]} args */
function run(program, args, shell = false) {
  const { status } = spawnSync(program, args, { stdio: "inherit", shell });
  if (status !== 0) process.exit(status ?? 1);
}

const [task, ...args] = process.argv.slice(2);
const stamp = "node_modules/.sancho-installed";
const wanted = createHash("sha256").update(readFileSync("package-lock.json")).digest("hex");
// `prepare` follows npm's own install, except in a global install from git, where nothing is installed.
const installed =
  process.env.npm_lifecycle_event === "prepare"
    ? existsSync("node_modules/next") && existsSync("node_modules/tsx")
    : existsSync(stamp) && readFileSync(stamp, "utf8") === wanted;
if (!installed) {
  const flags = [
    "--global=false",
    "--include=dev",
    "--ignore-scripts",
    "--dry-run=false",
    "--no-audit",
    "--no-fund",
  ];
  run("npm", ["ci", ...flags, "--loglevel=error"], process.platform === "win32");
}
writeFileSync(stamp, wanted);

const runTypeScript = (/** @type {string[]} */ words) => run(process.execPath, ["--import", "tsx", ...words]);
if (task === "start") {
  runTypeScript(["scripts/build.ts"]);
  // In this process, so that a signal to it reaches the server.
  process.argv.splice(2, Infinity, "serve", "--open", ...args);
  await import("../bin/sancho.cjs");
} else {
  runTypeScript([task, ...args]);
}
