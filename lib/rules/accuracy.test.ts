import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import {
  evidenceOf,
  readSessions,
  recommendedRules,
  revealedContracts,
} from "../../bench/proposals/learn.ts";
import { shellInvocations } from "../calls/invocation.ts";
import { diagnoseSession } from "../diagnose/session.ts";
import { packagePath } from "../package-root.ts";
import { readArguments } from "../runtime/arguments.ts";
import { decide } from "../runtime/decide.ts";
import { proposeRules } from "./propose.ts";

// Floors on the example tracker's model-generated runs, against the right call for each mistake.

const runs = await readSessions([packagePath("examples", "tracker", "calls.jsonl")]);
const labels = readFileSync(packagePath("bench", "proposals", "right-calls.jsonl"), "utf8")
  .trim()
  .split("\n");
const rightCalls = new Map(labels.map((line) => JSON.parse(line)).map(({ id, right }) => [id, right]));
const whole = revealedContracts(runs).get("tracker");

const argvOf = (line) => shellInvocations(line)[0].argv;

/** A call whatever the order of its flags. */
function meaning(argv) {
  const { path, positionals, flags } = readArguments(argv, whole);
  return [
    path,
    ...positionals.map(({ value }) => value),
    ...flags.map(({ name, value }) => `${name}=${value}`).sort(),
  ].join("\n");
}

test("diagnosis finds the tracker's mistakes and their fixes, and nothing else", () => {
  const results = runs.flatMap((calls) =>
    diagnoseSession(calls).map(({ call, mistakes }) => ({
      id: calls.find(({ key }) => key === call).id,
      mistakes,
    })),
  );
  const flagged = results.filter(({ mistakes }) => mistakes.length > 0);
  const right = flagged.filter(
    ({ id, mistakes: [{ fix }] }) =>
      fix && rightCalls.get(id) && meaning(fix.invocation.argv) === meaning(argvOf(rightCalls.get(id))),
  );
  expect(flagged.map(({ id }) => id).sort()).toEqual([...rightCalls.keys()].sort());
  expect(right.length).toBeGreaterThanOrEqual(38);
});

test("rules recommended from five runs mend the other five, and change no working call", () => {
  const halves = [runs.slice(0, 5), runs.slice(5)];
  const decided = halves.flatMap((seen, at) => {
    const contracts = revealedContracts(seen);
    const rules = evidenceOf(seen, contracts).flatMap((each) => recommendedRules(proposeRules(each, [])));
    const tools = [...contracts].map(([name, contract]) => ({ name, contract }));
    const bundle = { format: 1, catalog: "test", release: 1, tools, rules };
    return halves[1 - at]
      .flat()
      .map((call) => ({ call, ...decide(bundle, { argv: argvOf(call.commands[0]) }) }));
  });
  const changed = decided.filter(({ outcome }) => outcome !== "pass");
  const mended = changed.filter(
    ({ call, argv }) => rightCalls.get(call.id) && meaning(argv) === meaning(argvOf(rightCalls.get(call.id))),
  );
  expect(changed.filter(({ call }) => call.status === "ok")).toEqual([]);
  expect(mended.length).toBeGreaterThanOrEqual(22);
});
