// Records the demo's second week: publishes a few rules, and runs later-runs.txt through the real `sancho exec`.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { drainSpool } from "../lib/adapters/spool.ts";
import { shellInvocations } from "../lib/calls/invocation.ts";
import { packagePath } from "../lib/package-root.ts";
import type { DecisionRecord } from "../lib/runtime/record.ts";
import type { RuleBody } from "../lib/runtime/rule.ts";

/** Sancho's own proposals, by their summaries. The rest are left for whoever tries the demo. */
const APPROVED = [
  "tracker issue: --state todo → unstarted",
  "tracker issue: --priority high → 2",
  "tracker issue list: --sort updated → updatedAt",
  "tracker: issue relation → relation",
  "tracker: issue comment → comment add",
  "tracker: comment create → comment add",
  "tracker issue delete: refuse every call",
];

const WRITTEN: RuleBody[] = [
  {
    type: "hint",
    tool: "tracker",
    command: "issue list",
    contains: "containsIgnoreCase",
    advice: "Use contains, which ignores case already.",
  },
  {
    type: "reshape",
    tool: "tracker",
    command: "issue list",
    from: "--json",
    to: "--output json",
    observe: true,
  },
];

const FIRST_RUN = 11;

const example = (name: string): string => packagePath("examples", "tracker", name);
const bin = process.env.SANCHO_BIN ?? packagePath("bin", "sancho.cjs");
const home = mkdtempSync(join(tmpdir(), "sancho-demo-"));
const env = {
  NODE_ENV: "production",
  PATH: `${example("")}:${process.env.PATH}`,
  HOME: home,
  SANCHO_HOME: home,
} as const;
const sancho = (...args: string[]): string =>
  execFileSync(process.execPath, [bin, ...args], { env, encoding: "utf8" });

sancho("import", example("calls.jsonl"));
const proposals = JSON.parse(sancho("rules", "list", "--json")) as { id: string; summary: string }[];
const ids = APPROVED.map((summary) => {
  const proposal = proposals.find((each) => each.summary === summary);
  if (!proposal) throw new Error(`Sancho no longer proposes "${summary}".`);
  return proposal.id;
});
sancho("rules", "approve", ...ids);
writeFileSync(join(home, "written.json"), JSON.stringify({ rules: WRITTEN }));
sancho("rules", "import", "--approve", join(home, "written.json"));
sancho("release");
writeFileSync(example("release-1.json"), sancho("export"));

const decisions: DecisionRecord[] = [];
const runs = readFileSync(example("later-runs.txt"), "utf8").split(/^# /m).slice(1);
for (const [index, run] of runs.entries()) {
  const [runtime, ...lines] = run.trim().split("\n");
  const session = `run-${FIRST_RUN + index}`;
  for (const { argv } of lines.flatMap((line) => shellInvocations(`tracker ${line}`))) {
    spawnSync(process.execPath, [bin, "exec", "--bundle", example("release-1.json"), "--", ...argv], {
      env: { ...env, SANCHO_RUNTIME: runtime, TRACKER_DB: join(home, `${session}.json`) },
    });
  }
  // A wrapper knows no session, and its project is this computer's folder.
  await drainSpool(home, async (records) => {
    decisions.push(...records.map((record) => ({ ...record, session, project: undefined })));
  });
}
writeFileSync(
  example("decisions.jsonl"),
  decisions.map((decision) => `${JSON.stringify(decision)}\n`).join(""),
);
rmSync(home, { recursive: true });
console.error(`Recorded ${decisions.length} decisions in ${runs.length} runs.`);
