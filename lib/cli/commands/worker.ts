import { SanchoError } from "../../errors.ts";
import { log } from "../../log.ts";
import { startBackground } from "../../services/background.ts";
import { openDatabase } from "../../services/open.ts";
import { noteWaiting } from "../backend.ts";
import { runUntilSignal } from "../signals.ts";

export async function workerCommand(): Promise<void> {
  const opened = process.env.DATABASE_URL ? await openDatabase(noteWaiting) : undefined;
  if (!opened || "dashboard" in opened)
    throw new SanchoError(
      "usage",
      "A worker needs DATABASE_URL; with the embedded database, `sancho serve` does the work.",
    );
  const background = startBackground(opened.database, { work: true });
  const running = runUntilSignal(() => background.stop().then(opened.database.close));
  log.info("The worker is running", { pid: process.pid });
  await running;
}
