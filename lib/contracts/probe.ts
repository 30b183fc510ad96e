import { spawn } from "node:child_process";
import { abridge } from "../abridge.ts";
import { programIndex } from "../calls/launchers.ts";
import { joinWords, programName } from "../calls/quote.ts";
import { SanchoError } from "../errors.ts";
import { pathWords } from "../runtime/commands.ts";
import type { Contract } from "../runtime/contract.ts";
import { textOf } from "../text.ts";
import { contractOfPages } from "./help/contract.ts";
import { type HelpPage, readHelpPage } from "./help/page.ts";

export interface ProbeOptions {
  /** The tool's name; by default the program's base name. */
  tool?: string;
  /** Help that was written by hand is taken to leave nothing out. */
  complete?: boolean;
  /** For one run of the program. */
  timeoutMs?: number;
  onCommand?: (argv: string[]) => void;
}

const MAX_OUTPUT = 1_000_000;
const TOTAL_MS = 120_000;
const MAX_DEPTH = 4;
const MAX_COMMANDS = 400;
const PARALLEL = 4;
const PLAIN_OUTPUT = {
  PAGER: "cat",
  GIT_PAGER: "cat",
  MANPAGER: "cat",
  NO_COLOR: "1",
  YARGS_DISABLE_WRAP: "1",
  TERM: "dumb",
  COLUMNS: "200",
};

interface Printed {
  text: string;
  whole: boolean;
}

function runHelp([program = "", ...args]: string[], timeoutMs: number): Promise<Printed> {
  return new Promise((resolve, reject) => {
    const env = { ...process.env, ...PLAIN_OUTPUT };
    const child = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"], env });
    const printed = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
    let size = 0;
    const finish = (whole: boolean): void => {
      clearTimeout(timer);
      child.kill("SIGKILL");
      // A process that the program left behind may hold the pipes open.
      child.stdout.destroy();
      child.stderr.destroy();
      const stdout = textOf(Buffer.concat(printed.stdout));
      resolve({ text: stdout.trim() ? stdout : textOf(Buffer.concat(printed.stderr)), whole });
    };
    const timer = setTimeout(finish, timeoutMs, false);
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream].on("data", (chunk: Buffer) => {
        printed[stream].push(chunk);
        size += chunk.length;
        if (size > MAX_OUTPUT) finish(false);
      });
    }
    child.on("close", (code) => finish(code !== null));
    child.on("error", (error: NodeJS.ErrnoException) => {
      clearTimeout(timer);
      const cause = error.code === "ENOENT" ? "there is no such program" : error.message;
      reject(new SanchoError("not_found", `Cannot run ${program}: ${cause}.`, { cause: error }));
    });
  });
}

function whyNoHelp({ text, whole }: Printed, timeoutMs: number): string {
  const lines = text.trim().split("\n");
  const telling = lines.findLast((line) => /^\S*(error|exception)\b/i.test(line)) ?? lines[0] ?? "";
  const said = abridge(telling, 200).trim();
  if (said) return ` It printed: ${said}`;
  return whole ? "" : ` It was stopped after ${timeoutMs / 1000} seconds.`;
}

const toolOf = (program: readonly string[]): string =>
  programName(program[programIndex([...program, "--help"])] ?? program[0] ?? "");

/** Runs `PROGRAM --help`, and then the same for each subcommand that the help lists. */
export async function probeContract(
  program: string[],
  options: ProbeOptions = {},
): Promise<{ tool: string; contract: Contract }> {
  const { tool = toolOf(program), complete, timeoutMs = 10_000 } = options;
  if (!program[0]) throw new SanchoError("usage", "Name the program to probe.");
  const deadline = Date.now() + TOTAL_MS;

  async function probe(path: string[]): Promise<Printed & { page: HelpPage | null }> {
    const argv = [...program, ...path, "--help"];
    options.onCommand?.(argv);
    const { text, whole } = await runHelp(argv, Math.min(timeoutMs, deadline - Date.now()));
    return { text, whole, page: readHelpPage(text, { tool, path, whole, complete }) };
  }

  const { page: root, ...printed } = await probe([]);
  if (!root) {
    const why = whyNoHelp(printed, timeoutMs);
    throw new SanchoError("invalid", `${joinWords([...program, "--help"])} printed no help text.${why}`);
  }
  // The program may be given with a subcommand, as in `gh issue`.
  const base = pathWords(root.command.path).length;
  const pages = [root];
  const texts = new Set([printed.text]);
  const below = (page: HelpPage): string[] =>
    page.children
      // A script may honour --help only as its first word, so no command is run to no purpose.
      .filter(({ path }) => !page.inFull?.includes(path))
      .map(({ path }) => path)
      .filter((path) => !/(^| )help( |$)/.test(path) && pathWords(path).length - base <= MAX_DEPTH);
  const queue = [...new Set(below(root))];
  for (let runs = 1; queue.length > 0 && runs < MAX_COMMANDS && Date.now() < deadline; ) {
    const batch = queue.splice(0, Math.min(PARALLEL, MAX_COMMANDS - runs));
    runs += batch.length;
    const found = await Promise.all(batch.map((path) => probe(pathWords(path).slice(base))));
    for (const [at, { page, text }] of found.entries()) {
      // A program may answer with its parent's help, or with that of the command an alias stands for.
      if (!page || page.command.path !== batch[at] || texts.has(text)) continue;
      texts.add(text);
      pages.push(page);
      for (const path of below(page)) if (!queue.includes(path)) queue.push(path);
    }
  }
  return { tool, contract: contractOfPages(pages) };
}
