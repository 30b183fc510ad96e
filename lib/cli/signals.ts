import { log } from "../log.ts";

const STOP_WITHIN_MS = 28_000;

/** Stops cleanly on SIGINT or SIGTERM. A second Ctrl-C, or a stop that hangs, ends the process at once. */
export async function runUntilSignal(stop: () => Promise<void>): Promise<never> {
  // The listeners stay, since npm and a terminal may each pass on the same signal.
  await new Promise((resolve) => process.on("SIGINT", resolve).on("SIGTERM", resolve));
  setTimeout(() => process.once("SIGINT", () => process.exit(1)), 500);
  setTimeout(() => {
    log.error("Stopping took too long", "Unfinished work is taken up again at the next start.");
    process.exit(1);
  }, STOP_WITHIN_MS);
  await stop();
  process.exit(0);
}
