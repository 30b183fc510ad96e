// npm run bench -- [NAME…] [--scale 0.1] [--database embedded|postgres] [--logs FOLDER]
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { packagePath } from "../lib/package-root.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    scale: { type: "string", default: "1" },
    database: { type: "string" },
    logs: { type: "string" },
  },
});

type Scaled = (scratch: string, scale: number, servers: [string, string | null][]) => Promise<void>;

async function scaled(bench: Scaled): Promise<void> {
  const servers: [string, string | null][] = [["embedded", null]];
  if (process.env.TEST_DATABASE_URL) servers.push(["postgres", process.env.TEST_DATABASE_URL]);
  else console.log("Postgres is left out: name a server in TEST_DATABASE_URL.\n");
  console.log("| work | measured | baseline | ratio | reach | |\n| --- | --- | --- | --- | --- | --- |");
  const scratch = mkdtempSync(join(tmpdir(), "sancho-bench-"));
  const chosen = servers.filter(([kind]) => kind === (values.database ?? kind));
  await bench(scratch, Number(values.scale), chosen).finally(() => rmSync(scratch, { recursive: true }));
}

const BENCHMARKS: Record<string, () => Promise<void>> = {
  diagnosis: async () => (await import("./diagnosis.ts")).run(),
  proposals: async () => (await import("./proposals.ts")).run(),
  everyday: async () => (await import("./everyday.ts")).run(values.logs),
  decide: async () => (await import("./decide.ts")).run(),
  adapters: async () => (await import("./adapters.ts")).run(),
  reading: async () => scaled((await import("./scale/reading.ts")).benchReading),
  catalog: async () => scaled((await import("./scale/catalog.ts")).benchCatalog),
  call: async () => scaled((await import("./scale/call.ts")).benchCall),
  watch: async () => scaled((await import("./scale/watch.ts")).benchWatch),
  trickle: async () => scaled((await import("./scale/trickle.ts")).benchTrickle),
};

const names = positionals.length > 0 ? positionals : Object.keys(BENCHMARKS);
if (names.some((name) => !Object.hasOwn(BENCHMARKS, name)) || !(Number(values.scale) > 0)) {
  console.error(
    `Usage: npm run bench -- [${Object.keys(BENCHMARKS).join("|")}]… [--scale 0.1] [--database embedded|postgres] [--logs FOLDER]`,
  );
  process.exit(2);
}
const FROM_SOURCE = ["diagnosis", "proposals", "everyday"];
if (!process.env.SANCHO_BIN && names.some((name) => !FROM_SOURCE.includes(name)))
  execFileSync(process.execPath, ["--import", "tsx", packagePath("scripts/build.ts")], { stdio: "inherit" });
for (const name of names) {
  console.log(`\n## ${name}\n`);
  await BENCHMARKS[name]?.();
}
