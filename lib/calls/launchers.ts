import { programName } from "./quote.ts";

interface Launcher {
  /** Flags of the launcher that take a separate value. */
  valued: string[];
  /** Arguments of its own before the program, such as a duration. */
  operands?: number;
}

const LAUNCHERS = new Map<string, Launcher>([
  ["env", { valued: ["-u", "--unset", "-C", "--chdir"] }],
  ["sudo", { valued: ["-u", "--user", "-g", "--group"] }],
  ["timeout", { valued: ["-k", "--kill-after", "-s", "--signal"], operands: 1 }],
  ["gtimeout", { valued: ["-k", "--kill-after", "-s", "--signal"], operands: 1 }],
  ["nice", { valued: ["-n"] }],
  ["nohup", { valued: [] }],
  ["time", { valued: ["-f", "-o"] }],
  ["exec", { valued: ["-a"] }],
  ["stdbuf", { valued: ["-i", "-o", "-e"] }],
  ["npx", { valued: ["-p", "--package"] }],
  ["bunx", { valued: ["-p", "--package"] }],
  ["uvx", { valued: ["--from", "--with", "--python"] }],
  ["pnpm exec", { valued: [] }],
  ["pnpm dlx", { valued: [] }],
  ["yarn dlx", { valued: [] }],
  [
    "uv run",
    { valued: ["--with", "--python", "--project", "--directory", "--extra", "--group", "--package"] },
  ],
  ["poetry run", { valued: [] }],
  ["pipenv run", { valued: [] }],
  ["pipx run", { valued: ["--spec", "--python"] }],
  ["yarn exec", { valued: [] }],
  ["rtk proxy", { valued: [] }],
  ["sancho exec", { valued: ["--bundle", "--key"] }],
  ["bundle exec", { valued: [] }],
]);

/** The index of the word that names the real program, past `env`, `npx`, `timeout` and their like. */
export function programIndex(words: readonly string[]): number {
  let start = 0;
  for (;;) {
    const name = programName(words[start] ?? "");
    const pair = LAUNCHERS.get(`${name} ${words[start + 1]}`);
    const launcher = pair ?? LAUNCHERS.get(name);
    if (!launcher) return start;
    let next = start + (pair ? 2 : 1);
    while (/^(-|[A-Za-z_]\w*=)/.test(words[next] ?? "")) {
      next += launcher.valued.includes(words[next] ?? "") ? 2 : 1;
    }
    next += launcher.operands ?? 0;
    if (next >= words.length) return start;
    start = next;
  }
}

/** The index of the script in `bash -lc SCRIPT`, or -1. */
export function scriptIndex(argv: readonly string[]): number {
  if (!/^(ba|z|da|k)?sh$/.test(programName(argv[0] ?? ""))) return -1;
  const flag = argv.findIndex((word) => /^-[a-z]{1,8}$/.test(word) && word.includes("c"));
  return flag > 0 && flag + 1 < argv.length ? flag + 1 : -1;
}
