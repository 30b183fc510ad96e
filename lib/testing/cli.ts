import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync } from "node:fs";
import { join } from "node:path";

/** Holds `bin` and `dist`, built once for this run, and is removed after it. */
export const buildRoot = process.env.SANCHO_TEST_BUILD;
export const sanchoBin = join(buildRoot, "bin", "sancho.cjs");

export function tempDir() {
  mkdirSync(join(buildRoot, "tmp"), { recursive: true });
  return mkdtempSync(join(buildRoot, "tmp", "t-"));
}

/** An environment with an empty HOME and SANCHO_HOME, and none of the developer's own settings. */
export function cleanEnv(env = {}) {
  const home = tempDir();
  const own = /^(SANCHO_|CLAUDE_|CODEX_|GEMINI_|XDG_|DATABASE_URL$|NODE_EXTRA_CA_CERTS$)/;
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !own.test(name)));
  return { ...inherited, HOME: home, USERPROFILE: home, SANCHO_HOME: join(home, "sancho"), ...env };
}

/** Starts a program. `done` resolves to `{code, signal, stdout, stderr}`. */
export function start(program, args, { env, cwd } = {}) {
  const child = spawn(program, args, { env: cleanEnv(env), cwd });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  child.stdin.on("error", () => {});
  const done = new Promise((resolve, reject) => {
    child.on("error", reject).on("close", (code, signal) => resolve({ code, signal, ...output }));
  });
  return { child, output, done };
}

export function run(program, args, { input = "", ...options } = {}) {
  const { child, done } = start(program, args, options);
  child.stdin.end(input);
  return done;
}

/** Runs the built `sancho`. Each run has a fresh SANCHO_HOME unless `env` names one. */
export const sancho = (args, options = {}) => run(process.execPath, [sanchoBin, ...args], options);
