import { rmSync } from "node:fs";
import { join } from "node:path";
import { newInstance } from "./instance.ts";
import { writeTranscripts } from "./logs.ts";
import { BIN, median, node, report, seconds } from "./measure.ts";

const PARSE_LINES = `
  const fs = require("node:fs"), folder = process.argv[1];
  (async () => {
    for (const file of fs.readdirSync(folder)) {
      const input = fs.createReadStream(folder + "/" + file);
      for await (const line of require("node:readline").createInterface({ input })) JSON.parse(line);
    }
  })();`;

const PRINT_PEAK = `data:text/javascript,process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS))`;

async function peakMegabytes(scratch: string, bytes: number): Promise<number> {
  const folder = writeTranscripts(join(scratch, "one-file"), bytes, true);
  const stderr = await node(["--import", PRINT_PEAK, BIN, "inspect", folder, "--json"]);
  rmSync(folder, { recursive: true });
  return Math.max(...[...stderr.matchAll(/peak (\d+)/g)].map((found) => Number(found[1]))) / 1024;
}

export async function benchReading(
  scratch: string,
  scale: number,
  servers: [string, string | null][],
): Promise<void> {
  const megabytes = 500 * scale;
  const logs = writeTranscripts(join(scratch, "transcripts"), megabytes * 1e6);
  // In turns, since a shared machine's speed drifts.
  const turns = { parse: [] as number[], inspect: [] as number[] };
  for (let turn = 0; turn < 5; turn++) {
    turns.parse.push(await seconds(() => node(["-e", PARSE_LINES, logs])));
    turns.inspect.push(await seconds(() => node([BIN, "inspect", logs, "--json"])));
  }
  const [baseline, inspect] = [median(turns.parse), median(turns.inspect)];
  report({ work: `inspect, ${megabytes} MB`, value: inspect, baseline, unit: "s", reach: 2 });

  for (const [kind, server] of servers) {
    const instance = await newInstance(scratch, server);
    const first = await seconds(() => instance.sancho("import", logs));
    report({ work: `import, ${megabytes} MB, ${kind}`, value: first, baseline, unit: "s", reach: 4 });
    const again = await seconds(() => instance.sancho("import", logs));
    report({ work: `import again, ${kind}`, value: again, baseline: first, unit: "s", reach: 0.05 });
    await instance.remove();
  }
  rmSync(logs, { recursive: true });

  const small = await peakMegabytes(scratch, 200e6 * scale);
  const large = await peakMegabytes(scratch, 2e9 * scale);
  report({
    work: `peak memory, one file of ${2000 * scale} MB`,
    value: large,
    baseline: small,
    unit: "MB",
    reach: 1.3,
  });
}
