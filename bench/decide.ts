import type { Bundle } from "../lib/runtime/bundle.ts";
import type { Contract, Param } from "../lib/runtime/contract.ts";
import { decide } from "../lib/runtime/decide.ts";
import type { RuntimeCall } from "../lib/runtime/decision.ts";
import type { Rule, RuleBody } from "../lib/runtime/rule.ts";

const scope = { tool: "tracker", command: "issue list" };

const USED: RuleBody[] = [
  { ...scope, type: "alias", of: "param", from: "--status", to: "--state" },
  { ...scope, type: "normalize", param: "--state", values: { done: "completed" } },
  { ...scope, type: "ignore", param: "--no-pager" },
  { ...scope, type: "normalize", param: "filter.state", values: { done: "completed" } },
];

/** The worst case for an index: one tool, one command, and often the very parameter that the call uses. */
export function fillerRule(n: number): RuleBody {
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
  const bodies = [...USED, ...Array.from({ length: size - USED.length }, (_, n) => fillerRule(n))];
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

type Work = [Bundle, RuntimeCall];

/** The fastest of alternating rounds, which leaves out warm-up, indexing and other processes. */
function compare(name: string, work: Work, baseline: Work): void {
  let [own, base] = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    base = Math.min(base, microseconds(...baseline));
    own = Math.min(own, microseconds(...work));
  }
  console.log(`  ${name}: ${own.toFixed(0)} µs against ${base.toFixed(0)} µs, ${(own / base).toFixed(2)}×`);
}

/** The bundle with a complete contract for the call, and with or without a `forgive` rule. */
function underContract(call: RuntimeCall, forgiving: boolean): Bundle {
  const values = ["backlog", "started", "completed"];
  const others = ["team", "label", "project", "assignee", "sort", "output"];
  const json = "input" in call;
  const params: Param[] = [
    json
      ? { name: "filter", type: "object", complete: true, fields: [{ name: "state", values }] }
      : { name: "--state", values },
    { name: json ? "limit" : "--limit", type: "integer" },
    ...others.map((name): Param => ({ name: json ? name : `--${name}`, type: "string" })),
  ];
  const contract: Contract = {
    form: json ? "json" : "argv",
    commands: [{ path: "issue list", complete: true, params }],
  };
  const { rules, ...bundle } = bundleOf(10);
  const forgive: Rule = { id: "forgive", revision: 1, type: "forgive", tool: "tracker" };
  return {
    ...bundle,
    tools: [{ name: "tracker", contract }],
    rules: forgiving ? [...rules, forgive] : rules,
  };
}

/** The same number of faults as in `CALLS`, but such as only `forgive` mends. */
const UNSEEN: Record<string, RuntimeCall> = {
  argv: { argv: ["tracker", "issue", "list", "--stat", "Completed", "--lim", "5"] },
  "shell line": { line: "cd app && tracker issue list --stat Completed --lim 5 | head -5" },
  "JSON input": { tool: "tracker/issue list", input: { filter: { state: "Completed" }, limit: 5 } },
};

export async function run(): Promise<void> {
  const [small, large] = [bundleOf(10), bundleOf(1000)];
  const calls = Object.entries(CALLS);
  console.log("A decision with 1,000 rules against one with 10 (target: 1.5×)");
  for (const [name, call] of calls) compare(name, [large, call], [small, call]);
  console.log("The same decision with a forgive rule against one without (target: 1.5×)");
  for (const [name, call] of calls)
    compare(name, [underContract(call, true), call], [underContract(call, false), call]);
  console.log("A call that is forgiven against one that rules mend");
  for (const [name, call] of calls)
    compare(name, [underContract(call, true), UNSEEN[name] ?? call], [underContract(call, false), call]);
}
