const STOPPING: NodeJS.Signals[] = ["SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT", "SIGALRM", "SIGABRT"];
const FORWARDED: NodeJS.Signals[] = [...STOPPING, "SIGUSR1", "SIGUSR2", "SIGWINCH", "SIGCONT"];

/** Only a call that meets a signal loads node:os. */
export const numberOf = (signal: NodeJS.Signals): number =>
  signal === "SIGKILL" ? 9 : process.getBuiltinModule("node:os").constants.signals[signal];

export interface Ending {
  code: number | null;
  signal: NodeJS.Signals | null;
}

export interface Signalled {
  child: { kill(signal: NodeJS.Signals): void };
  sharesTerminal(): boolean;
}

/**
 * Passes signals to the child until the returned function is called. Call it before the child is spawned, or a
 * signal in between would end this process and orphan the child.
 */
export function forwardSignals(target: () => Signalled, seen?: (signal: number) => void): () => void {
  const forward = (signal: NodeJS.Signals): void => {
    const { child, sharesTerminal } = target();
    if (STOPPING.includes(signal)) seen?.(numberOf(signal));
    // A terminal sends Ctrl-C to the child itself, and many programs take a second as an order to skip their cleanup.
    if ((signal !== "SIGINT" && signal !== "SIGQUIT") || !sharesTerminal()) child.kill(signal);
  };
  for (const signal of FORWARDED) process.on(signal, forward);
  return () => {
    for (const signal of FORWARDED) process.off(signal, forward);
  };
}

/** So that a signal which the caller ignores does not end the wrapper while no program runs, as between retries. */
export function ignoreSignals(numbers: number[]): void {
  for (const signal of FORWARDED)
    if (numbers.some((number) => number === numberOf(signal))) process.on(signal, () => {});
}

/** As a shell reports it. */
export const exitCodeOf = ({ code, signal }: Ending): number =>
  signal ? 128 + numberOf(signal) : (code ?? 1);

/** Ends this process as the child ended, so that a shell tells a signal from an exit code. */
export function endLike(ending: Ending): never {
  const { signal } = ending;
  if (signal) {
    // Node ignores some signals, until their last listener is removed.
    if (signal !== "SIGKILL") process.on(signal, () => {}).removeAllListeners(signal);
    process.kill(process.pid, signal);
  }
  process.exit(exitCodeOf(ending));
}
