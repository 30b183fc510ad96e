import { type Command, InvalidArgumentError } from "commander";
import { printResult, type Result } from "./output.ts";

export function wholeNumber(most: number, least = 0): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) > most || Number(text) < least)
      throw new InvalidArgumentError(`Give a whole number ${least > 0 ? `from ${least}` : "up"} to ${most}.`);
    return Number(text);
  };
}

export const COMPLETE_HELP = "the help, though written by hand, lists every command, flag and argument";

/** For the commands that read a contract from the tool itself. */
export const withProbeOptions = (command: Command): Command =>
  command
    .usage("[options] -- PROGRAM [ARG...] | URL")
    .option("--mcp", "the command starts an MCP server")
    .option("--complete", COMPLETE_HELP)
    .option("--tool <T>", "the tool's name (default: the program's, or the server's own)")
    .option("--header <H>", 'send "Name: value" to the URL', (line: string, all: string[] = []) => [
      ...all,
      line,
    ]);

type Action<Args extends unknown[]> = (...args: Args) => Promise<Result | undefined> | Promise<void>;

/** Loads a command only when it runs, hands it its arguments and then its options, and prints its result. */
export function lazy<Args extends unknown[]>(load: () => Promise<Action<Args>>) {
  return async function action(this: Command): Promise<void> {
    const options = this.optsWithGlobals();
    const result = await (await load())(...([...this.processedArgs, options] as Args));
    if (result) await printResult(options.json, result);
  };
}
