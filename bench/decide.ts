import type { Bundle } from "../lib/runtime/bundle.ts";
import { decide } from "../lib/runtime/decide.ts";
import type { RuntimeCall } from "../lib/runtime/decision.ts";
import type { RuleBody } from "../lib/runtime/rule.ts";

const scope = { tool: "tracker", command: "issue list" };

const USED: RuleBody[] = [
  { ...scope, type: "alias", of: "param", from: "--status", to: "--state" },
  { ...scope, type: "normalize", param: "--state", values: { done: "completed" } },
  { ...scope, type: "ignore", param: "--no-pager" },
  { ...scope, type: "normalize", param: "filter.state", values: { done: "completed" } },
];

/** The worst case for an index: one tool, one command, and often the very parameter that the call uses. */
function filler(n: number): RuleBody {
  const rules: RuleBody[] = [
    { ...scope, type: "alias", of: "param", from: `--flag${n}`, to: "--state" },
    { ...scope, type: "normalize", param: "--state", values: { [`word${n}`]: "started" } },
    { ...scope, type: "ignore", param: `--noise${n}` },
    { ...scope, type: "reshape", from: `--short${n} {x}`, to: "--label {x}" },
    { ...scope, type: "reject", param: "--state", values: [`bad${n}`], message: "No." },
    { ...scope, type: "coerce", param: `filter.key${n}`, to: "array" },
  ];
  return rules[n % rules.length] as RuleBody;
}

function bundleOf(size: number): Bundle {
  const bodies = [...USED, ...Array.from({ length: size - USED.length }, (_, n) => filler(n))];
  const rules = bodies.map((body, at) => ({ ...body, id: `r${at}`, revision: 1 }));
  return { format: 1, catalog: "bench", release: 1, tools: [{ name: "tracker" }], rules };
}

const CALLS: Record<string, RuntimeCall> = {
  argv: { argv: ["tracker", "issue", "list", "--status", "Done", "--no-pager"] },
  "shell line": { line: "cd app && tracker issue list --status Done --no-pager | head -5" },
  "JSON input": { tool: "tracker/issue list", input: { filter: { state: "Done" }, limit: 5 } },
};

const ROUNDS = 21;
const DECISIONS = 200;

function microseconds(bundle: Bundle, call: RuntimeCall): number {
  const start = performance.now();
  for (let n = 0; n < DECISIONS; n++) {
    if (decide(bundle, call).outcome !== "rewrite")
      throw new Error("The benchmark's call was not rewritten.");
  }
  return ((performance.now() - start) * 1000) / DECISIONS;
}

/** The fastest of alternating rounds, which leaves out warm-up, indexing and other processes. */
export async function run(): Promise<void> {
  const [small, large] = [bundleOf(10), bundleOf(1000)];
  console.log("A decision with 1,000 rules against one with 10 (target: 1.5×)");
  for (const [name, call] of Object.entries(CALLS)) {
    let [few, many] = [Infinity, Infinity];
    for (let round = 0; round < ROUNDS; round++) {
      few = Math.min(few, microseconds(small, call));
      many = Math.min(many, microseconds(large, call));
    }
    console.log(`  ${name}: ${many.toFixed(0)} µs against ${few.toFixed(0)} µs, ${(many / few).toFixed(2)}×`);
  }
}
