import { isTerminal, readIfThere } from "../files.ts";
import { quoteBytes } from "./bytes.ts";
import { realProgram } from "./find-program.ts";
import type { Launch } from "./launcher.ts";

/** Whether the terminal's keys reach this process, as they do not after `&` or under `timeout`. Assumed with no `/proc`. */
export function isInForeground(): boolean {
  const stat = readIfThere("/proc/self/stat") ?? "";
  const [, , group, , , foreground] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return group === foreground;
}

/**
 * Runs a program on a terminal of its own and copies that terminal to stdout; null where that cannot be done.
 * Node cannot open a terminal, so this takes util-linux's `script`.
 */
export function onOwnTerminal({ file, argv, env }: Launch): Launch | null {
  const script =
    process.platform === "linux" && [0, 1, 2].every(isTerminal) && isInForeground() && realProgram("script");
  if (!script) return null;
  const { stdout } = process.getBuiltinModule("node:child_process").spawnSync(script, ["--version"]);
  if (!stdout?.includes("util-linux")) return null;
  // `script` hands its line to $SHELL, which therefore is sh for it and the user's own for the program.
  const shell = env.SHELL ? `SHELL=${quoteBytes(env.SHELL)}` : "unset SHELL";
  const line = `${shell}; exec ${[file, ...argv.slice(1)].map(quoteBytes).join(" ")}`;
  return {
    file: script,
    argv: [script, "--quiet", "--return", "--command", line, "/dev/null"],
    env: { ...env, SHELL: "/bin/sh" },
  };
}
