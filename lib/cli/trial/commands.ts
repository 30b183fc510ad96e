import { type Command, InvalidArgumentError } from "commander";
import { lazy, wholeNumber, withProbeOptions } from "../arguments.ts";

function rules(text: string): string | number {
  if (["none", "draft", "current"].includes(text)) return text;
  if (/^[1-9]\d{0,8}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Give none, draft, current or a release's number.");
}

function percentage(text: string): number {
  const value = /^\d*\.?\d+%?$/.test(text) ? Number.parseFloat(text) : Number.NaN;
  if (value <= 100) return value;
  throw new InvalidArgumentError("Give a percentage from 0 to 100, such as 5.");
}

export function addTrialCommands(program: Command): void {
  const trial = program
    .command("trial")
    .description("let an agent loose on a tool, and see whether rules help");
  withProbeOptions(trial.command("init <PROGRAM...>"))
    .description("probe a tool's contract, and write a trial file to start from")
    .option("--out <FILE>", "the file to write", "trial.yaml")
    .action(lazy(async () => (await import("./init.ts")).initTrialCommand));
  trial
    .command("run <FILE>")
    .description(
      "give each task to the agent, which is not sandboxed, and import its calls; the tool really runs",
    )
    .option(
      "--rules <R>",
      "none, draft (approved but unpublished), current, or a release's number",
      rules,
      "current",
    )
    .option("--repeat <N>", "run each task N times", wholeNumber(1000, 1), 1)
    .option("--jobs <N>", "run N tasks at once", wholeNumber(64, 1), 1)
    .option(
      "--max-seconds <N>",
      "stop a task after N seconds (default: the file's limit, or 300)",
      wholeNumber(86_400, 1),
    )
    .option(
      "--max-calls <N>",
      "stop a task past N calls (default: the file's limit, or 100)",
      wholeNumber(10_000, 1),
    )
    .option("--max-failed <PERCENT>", "exit with 1 if more of the calls fail", percentage)
    .option(
      "--compare <ID>",
      "exit with 1 if a task passes less often than in that trial, or more calls fail",
    )
    .option("--dry", "check the calls against the tool's contract, and do not run it")
    .option("--keep", "leave the runs' folders")
    .action(lazy(async () => (await import("./run.ts")).runTrialCommand));
  trial
    .command("list")
    .description("list the trials, the latest first")
    .action(lazy(async () => (await import("./report.ts")).listTrialsCommand));
}
