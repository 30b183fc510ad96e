import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { evidenceOf, readSessions, revealedContracts } from "../../bench/proposals/learn.ts";
import { ROUTERS, splitToolName } from "../calls/router.ts";
import { CallMaker } from "../logs/draft.ts";
import { decide } from "../runtime/decide.ts";
import { hintsFor } from "../runtime/hints.ts";
import { hasShared, sharedPath } from "../testing/shared.ts";
import { tryMistake } from "./backtest.ts";
import { rigFor } from "./judge/rig.ts";
import { casesOf } from "./learn/lessons.ts";
import { isScripted } from "./learn/working-calls.ts";
import { proposeRules } from "./propose.ts";

/** Every session, and each call as its model sent it, before any router was unwrapped. */
async function readAsSent(files) {
  const sent = new Map();
  const { call } = CallMaker.prototype;
  vi.spyOn(CallMaker.prototype, "call").mockImplementation(function (draft, key, position) {
    const made = call.call(this, draft, key, position);
    const { server, name } = draft.server ? draft : splitToolName(draft.name ?? "");
    const json = { tool: `${server ?? draft.harness}/${name}`, input: draft.input };
    sent.set(key, { json, made });
    return made;
  });
  const sessions = await readSessions(files).finally(() => vi.restoreAllMocks());
  const asSent = (key) => {
    const { json, made } = sent.get(key);
    const calls = made.commands.length > 0 ? made.commands.map((line) => ({ line })) : [json];
    return { calls, output: made.output };
  };
  return { sessions, asSent };
}

test.skipIf(!hasShared)(
  "each mistake that a backtest credits is rewritten, refused or hinted at as it was sent",
  { timeout: 300_000 },
  async () => {
    const rows = readFileSync(sharedPath("logs/counts.tsv"), "utf8").trim().split("\n").slice(1);
    const { sessions, asSent } = await readAsSent(
      rows.map((row) => sharedPath(`logs/${row.split("\t")[0]}`)),
    );
    const credited = evidenceOf(sessions, revealedContracts(sessions)).flatMap((evidence) => {
      const rules = proposeRules(evidence, []).map(({ key, rule }) => ({ ...rule, id: key, revision: 1 }));
      const rig = rigFor(rules, evidence);
      const bundle = { ...rig.words, rules, routers: ROUTERS };
      return casesOf(evidence).flatMap((of) => {
        const { fate, rehearsal } = tryMistake(rig, of, evidence);
        return (fate === "left" ? [] : of.all).map((mistake) => {
          const { tool, name, input } = mistake.invocation;
          // A script's calls reach a proxy, whose hints need only the error.
          const proxied = isScripted(mistake) &&
            fate === "answered" && { calls: [{ tool: `${tool}/${name}`, input }] };
          return { bundle, outcome: rehearsal.outcome, ...asSent(mistake.call), ...proxied };
        });
      });
    });
    const isKept = ({ bundle, outcome, calls, output }) =>
      calls.some((call) =>
        outcome === "pass"
          ? hintsFor(bundle, call, output).length > 0
          : decide(bundle, call).outcome === outcome,
      );
    expect(credited.filter((each) => !isKept(each)).map(({ outcome, calls }) => [outcome, calls])).toEqual(
      [],
    );
    const routed = credited.filter(
      ({ outcome, calls }) => outcome === "rewrite" && calls[0].tool?.endsWith("invoke_tool"),
    );
    expect(routed.length).toBeGreaterThan(70);
  },
);
