import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "../package-root.ts";

/** The production build, which `npm test` makes first. SANCHO_BIN names another copy of it. */
const BIN = process.env.SANCHO_BIN ?? packagePath("bin", "sancho.cjs");

function launch(bin, args, env, input) {
  const child = spawn(process.execPath, [bin, ...args], { env });
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"]) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      output[stream] += text;
    });
  }
  child.stdin.on("error", () => {}).end(input);
  const done = new Promise((resolve) => child.on("close", (code) => resolve({ code, ...output })));
  return { child, output, done };
}

/**
 * Starts `sancho serve` on a free port, with a temporary HOME and data folder. `run(args)` runs the
 * command line in the same environment, so it talks to this server. With `remote`, `json` goes
 * through the server even on Postgres, which spares each command its second of opening the database.
 */
export async function startServer({
  bin = BIN,
  args = [],
  env: more = {},
  remote = false,
  home = mkdtempSync(join(tmpdir(), "sancho-")),
} = {}) {
  const own = /^(SANCHO_|CLAUDE_|CODEX_|GEMINI_|XDG_|DATABASE_URL$|PORT$|NODE_EXTRA_CA_CERTS$)/;
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !own.test(name)));
  const env = { ...inherited, HOME: home, USERPROFILE: home, SANCHO_HOME: join(home, "sancho"), ...more };
  const { child, output, done } = launch(bin, ["serve", "--port", "0", ...args], env);
  const url = await new Promise((resolve, reject) => {
    child.stderr.on("data", () => {
      const found = /running at (http\S+)\n/.exec(output.stderr);
      if (found) resolve(found[1]);
    });
    done.then(({ stderr }) => reject(new Error(`The server ended: ${stderr}`)));
  });
  const run = (words, options = {}) => launch(bin, words, { ...env, ...options.env }, options.input).done;
  return {
    url,
    home,
    child,
    output,
    run,
    /** Runs a command with --json, and fails unless it succeeds. */
    async json(...words) {
      const { code, stdout, stderr } = await run(["--json", ...words], {
        env: remote && { SANCHO_URL: url },
      });
      if (code !== 0) throw new Error(`sancho ${words.join(" ")} exited with ${code}: ${stderr}`);
      return JSON.parse(stdout);
    },
    async stop({ keepHome = false, signal = "SIGTERM" } = {}) {
      child.kill(signal);
      await done;
      if (!keepHome) rmSync(home, { recursive: true, force: true });
    },
  };
}
