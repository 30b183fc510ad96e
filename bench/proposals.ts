import { existsSync, readFileSync } from "node:fs";
import { readContract } from "../lib/contracts/read.ts";
import { packagePath } from "../lib/package-root.ts";
import type { Tally } from "./proposals/learn.ts";
import { type Fate, type Replayed, replaySubject } from "./proposals/replay.ts";
import { SUBJECTS } from "./proposals/subjects.ts";
import { scoreUnseenTasks } from "./proposals/unseen-tasks.ts";

const GITHUB_LOGS = packagePath("..", "shared", "logs", "claude-stream-json", "kunchenguid+axi");
const GITHUB_TOOLS = packagePath("..", "shared", "contracts", "mcp-github", "tools-list.json");
const INTERFACES = ["gh", "gh-axi", "github-generated-cli", "github-mcp-low", "github-mcp-max"];

function printRow(name: string, { mistakes, absorbed, wrong, working, changed }: Tally): void {
  const share = mistakes > 0 ? `${Math.round((100 * absorbed) / mistakes)}%` : "";
  const cells = [`${absorbed}/${mistakes} ${share}`, `${wrong ?? "not run"}`, `${changed}/${working}`];
  console.log(
    `  ${name.padEnd(40)}${cells
      .map((cell) => cell.padEnd(16))
      .join("")
      .trimEnd()}`,
  );
}

function tallyOf(replayed: Replayed[]): Tally {
  const count = (...fates: Fate[]): number => replayed.filter(({ fate }) => fates.includes(fate)).length;
  return {
    mistakes: count("absorbed", "left", "wrong"),
    absorbed: count("absorbed"),
    wrong: count("wrong"),
    working: count("working", "changed"),
    changed: count("changed"),
  };
}

export async function run(): Promise<void> {
  console.log(
    `${"Recommended rules on unseen runs".padEnd(42)}absorbed        wrong answers   working calls changed`,
  );
  for (const subject of SUBJECTS) {
    for (const [from, replayed] of Object.entries(await replaySubject(subject)))
      printRow(`${subject.name}, ${from}`, tallyOf(replayed));
  }
  console.log(
    "  Targets: 50% from the contract alone, 75% with five runs, no wrong answer, no working call changed.",
  );
  if (!existsSync(GITHUB_LOGS)) {
    console.log("  The AXI GitHub logs are skipped, because ../shared is absent.");
    return;
  }
  const published = readContract("github", [
    { name: "tools-list.json", text: readFileSync(GITHUB_TOOLS, "utf8") },
  ]);
  const total: Tally = { mistakes: 0, absorbed: 0, wrong: null, working: 0, changed: 0 };
  for (const name of INTERFACES) {
    const tally = await scoreUnseenTasks(`${GITHUB_LOGS}/${name}`, (server) =>
      server.includes("github") ? published : undefined,
    );
    printRow(`AXI ${name}`, tally);
    for (const field of ["mistakes", "absorbed", "working", "changed"] as const) total[field] += tally[field];
  }
  printRow("AXI GitHub, in all", total);
}
