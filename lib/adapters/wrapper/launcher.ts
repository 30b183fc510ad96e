import { hasStrayBytes, quoteBytes } from "./bytes.ts";
import type { Caller } from "./caller.ts";
import { realProgram } from "./find-program.ts";

/** What to start. `argv[0]` is the name that the program is told. */
export interface Launch {
  file: string;
  argv: readonly string[];
  env: Caller["env"];
}

/** Bash acts on these as it starts: it warns of a locale that is not installed, and runs a file. */
const WITHHELD = ["LC_ALL", "BASH_ENV"];
/** A shell sets or drops these. */
const SHELLS_OWN = ["PWD", "OLDPWD", "PS1", "PS2", "PS4", "IFS", "OPTIND"];

/** Node can neither pass stray bytes, nor leave a signal ignored, nor set a limit. */
export function needsShell({ file, argv, env }: Launch, { ignored, openFiles }: Caller): boolean {
  const words = [file, ...argv, ...Object.values(env)];
  return ignored.length > 0 || openFiles !== undefined || hasStrayBytes(words.join(" "));
}

/** A shell that restores the caller's state and becomes the program. Bash, if any, since dash cannot set `argv[0]`. */
export function throughShell({ file, argv, env }: Launch, { ignored, openFiles }: Caller): Launch {
  const bash = realProgram("bash");
  const stray = Object.keys(env).filter(
    (name) => /^[a-z_]\w*$/i.test(name) && hasStrayBytes(env[name] ?? ""),
  );
  const restore = [
    ...(ignored.length > 0 ? [`trap '' ${ignored.join(" ")}`] : []),
    ...(openFiles ? [`ulimit -Sn ${openFiles}`] : []),
    ...[...stray, ...SHELLS_OWN, ...WITHHELD].map((name) => {
      const value = env[name];
      return value === undefined ? `command unset ${name}` : `command export ${name}=${quoteBytes(value)}`;
    }),
  ];
  const [name = "", ...args] = argv;
  const words = args.some(hasStrayBytes)
    ? args.map((word, at) => (hasStrayBytes(word) ? quoteBytes(word) : `"\${${at + 1}}"`)).join(" ")
    : '"$@"';
  const script = `{ ${restore.join("; ")}; } 2>/dev/null; exec ${bash ? '-a "$0" ' : ""}${quoteBytes(file)} ${words}`;
  const shell = bash ?? "/bin/sh";
  return {
    file: shell,
    // Bash reads the user's .bashrc when its stdin is a socket.
    argv: [shell, ...(bash ? ["--norc"] : []), "-c", script, name, ...args],
    env: { ...env, ...Object.fromEntries(WITHHELD.map((withheld) => [withheld, undefined])) },
  };
}

/** The line by which a shim becomes the program. `env` puts back the variables that the shim's shell has dropped. */
export function handOverLine(launch: Launch, caller: Caller): string {
  const { argv, env } = throughShell(launch, caller);
  const lost = Object.entries(env).flatMap(([name, value]) =>
    value === undefined || value === process.env[name] ? [] : `${name}=${value}`,
  );
  const words = ["/usr/bin/env", ...WITHHELD.flatMap((name) => ["-u", name]), "--", ...lost, ...argv];
  return `exec ${words.map(quoteBytes).join(" ")}`;
}
