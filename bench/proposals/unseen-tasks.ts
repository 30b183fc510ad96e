import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Call } from "../../lib/calls/call.ts";
import type { Invocation } from "../../lib/calls/invocation.ts";
import { groupBy } from "../../lib/memo.ts";
import { backtest } from "../../lib/rules/backtest.ts";
import type { ToolEvidence } from "../../lib/rules/evidence.ts";
import { rigFor, tryCall } from "../../lib/rules/judge/rig.ts";
import type { Contract } from "../../lib/runtime/contract.ts";
import type { Rule } from "../../lib/runtime/rule.ts";
import { findViolations } from "../../lib/runtime/violations.ts";
import {
  bundleFrom,
  type Contracts,
  evidenceOf,
  readSessions,
  revealedContracts,
  type Tally,
} from "./learn.ts";

const FOLDS = 6;

/** A partial contract condemns nothing, so a flag that it does not list must not pass for valid here. */
function isValid(call: Invocation, contract: Contract): boolean {
  const commands = contract.commands.map((command) => ({
    ...command,
    complete: command.params !== undefined,
  }));
  return findViolations(call, { ...contract, commands }).length === 0;
}

function scoreTool(unseen: ToolEvidence, rules: Rule[], judge: Contract | undefined, tally: Tally): void {
  const { changed } = backtest(rules, unseen);
  tally.changed += changed;
  tally.working += unseen.working.reduce((sum, { count }) => sum + count, 0);
  tally.mistakes += unseen.mistakes.length;
  const rig = rigFor(rules, unseen);
  const valid = unseen.mistakes.filter(
    ({ invocation, line }) => !judge || isValid(tryCall(rig, invocation, line).after, judge),
  );
  tally.absorbed += backtest(rules, { ...unseen, mistakes: valid }).absorbed;
}

/**
 * Scores a folder of `TASK__runN` logs: rules are learned from some tasks and tried on the others.
 * `given` holds published contracts; the rest are those that the logs reveal.
 */
export async function scoreUnseenTasks(
  folder: string,
  given: (tool: string) => Contract | undefined,
): Promise<Tally> {
  const files = readdirSync(folder)
    .filter((name) => name.endsWith(".jsonl"))
    .sort();
  const tasks: Call[][][] = [];
  for (const names of groupBy(files, (name) => name.split("__")[0] ?? name).values()) {
    tasks.push(await readSessions(names.map((name) => join(folder, name))));
  }
  const contractsOf = (sessions: Call[][]): Contracts => {
    const contracts = revealedContracts(sessions);
    for (const server of new Set(sessions.flat().flatMap(({ server }) => server ?? []))) {
      const published = given(server);
      if (published) contracts.set(server, published);
    }
    return contracts;
  };
  const judges = contractsOf(tasks.flat());
  const tally = { mistakes: 0, absorbed: 0, wrong: null, working: 0, changed: 0 };
  for (let fold = 0; fold < FOLDS; fold++) {
    const seen = tasks.filter((_, at) => at % FOLDS !== fold).flat();
    const contracts = contractsOf(seen);
    const { rules } = bundleFrom(seen, contracts);
    for (const unseen of evidenceOf(tasks.filter((_, at) => at % FOLDS === fold).flat(), contracts)) {
      scoreTool(unseen, rules, judges.get(unseen.tool), tally);
    }
  }
  return tally;
}
