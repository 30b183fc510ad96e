import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { newInstance } from "./instance.ts";
import { inTurns, median, report, seconds } from "./measure.ts";
import { writeTrackerLog } from "./tracker.ts";

const TURNS = 5;

/** Adds a line to a watched session, and returns once the watcher has reported it. */
type Append = () => Promise<void>;

async function watching(
  scratch: string,
  server: string | null,
  length: number,
  work: (append: Append) => Promise<void>,
): Promise<void> {
  const instance = await newInstance(scratch, server);
  const logs = writeTrackerLog(mkdtempSync(join(scratch, "watched-")), 0, length, "long");
  await instance.running(["import", "--watch", "--json", logs], async (child) => {
    const reports = createInterface(child.stdout)[Symbol.asyncIterator]();
    let calls = length;
    const reported = async (): Promise<void> => {
      const { value = "{}" } = await reports.next();
      if (JSON.parse(value).calls !== calls) throw new Error(`Expected ${calls} calls, and got ${value}.`);
    };
    await reported();
    await work(() => {
      writeTrackerLog(logs, calls, ++calls, "long");
      return reported();
    });
  });
  await instance.remove();
}

/** The first line only finds the watcher's beat, so that the second always waits its whole pause. */
async function timeOf(append: Append): Promise<number> {
  await append();
  return seconds(append);
}

export async function benchWatch(
  scratch: string,
  scale: number,
  servers: [string, string | null][],
): Promise<void> {
  const length = Math.ceil(500 * scale) * 100;
  for (const [kind, server] of servers) {
    await watching(scratch, server, Math.min(1000, length), (toShort) =>
      watching(scratch, server, length, async (toLong) => {
        const [short = [], long = []] = await inTurns([toShort, toLong], TURNS, timeOf);
        const work = `a line appended to a session of ${length.toLocaleString("en")} calls, ${kind}`;
        report({ work, value: median(long), baseline: median(short), unit: "s", reach: 1.5 });
      }),
    );
  }
}
