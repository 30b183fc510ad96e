import { spawnSync } from "node:child_process";
import { fstatSync } from "node:fs";
import { joinWords } from "../../calls/quote.ts";
import { realProgram } from "./find-program.ts";

export const isTerminal = (fd: number): boolean =>
  fstatSync(fd).isCharacterDevice() && process.getBuiltinModule("node:tty").isatty(fd);

/**
 * The command line that runs a program on a terminal of its own and copies that terminal to stdout, or null
 * where that cannot be done. Node cannot open a terminal, so this takes util-linux's `script`.
 */
export function onOwnTerminal(file: string, args: string[]): string[] | null {
  const script = process.platform === "linux" && [0, 1, 2].every(isTerminal) && realProgram("script");
  if (!script || !spawnSync(script, ["--version"]).stdout?.includes("util-linux")) return null;
  // `script` hands its line to $SHELL, which therefore is sh for it and the user's own for the program.
  const shell = process.env.SHELL ? `SHELL=${joinWords([process.env.SHELL])}` : "unset SHELL";
  return [
    script,
    "--quiet",
    "--return",
    "--command",
    `${shell}; exec ${joinWords([file, ...args])}`,
    "/dev/null",
  ];
}
