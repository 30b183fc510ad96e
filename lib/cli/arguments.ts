import { type Command, InvalidArgumentError } from "commander";

export function wholeNumber(most: number): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) > most)
      throw new InvalidArgumentError(`Give a whole number up to ${most}.`);
    return Number(text);
  };
}

/** Loads a command only when it runs, and hands it its arguments and then its options, `--json` included. */
export function lazy<Args extends unknown[]>(load: () => Promise<(...args: Args) => Promise<void>>) {
  return async function action(this: Command): Promise<void> {
    await (await load())(...([...this.processedArgs, this.optsWithGlobals()] as Args));
  };
}
