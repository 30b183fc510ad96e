import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../package-root.ts";
import { decide } from "../runtime/decide.ts";
import { hintsFor } from "../runtime/hints.ts";
import { readBundle } from "../runtime/schema.ts";
import { onOneDatabase } from "../testing/database.ts";

// Small model-written logs, each after a public bug report. A case has the arguments of `sancho check`.
const field = (path) => packagePath("lib", "testing", "fixtures", "field", path);
const cases = readFileSync(field("cases.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

function callOf([first, ...rest]) {
  if (first === "--line") return { line: rest[0] };
  return first === "--" ? { argv: rest } : { tool: rest[0], input: JSON.parse(rest[2]) };
}

/** What each hint must name. */
const CURES = {
  "calls/powershell-and.jsonl": "FIRST; if ($?) { SECOND }",
  "calls/sql-invented-column.jsonl": "used id instead",
  "calls/gh-graphql-mutation.jsonl": "used updateProjectV2Field instead",
};

onOneDatabase("field cases", (sancho) => {
  // Each case has a tool or a command of its own, so one catalog serves as an empty one for each.
  test("once the proposals are approved, the next such call is mended and valid ones are left alone", async () => {
    for (const { log } of cases) await sancho.import(field(log));
    const proposals = await sancho.rules();
    await sancho.api("POST /rules/approve", { ids: proposals.map(({ id }) => id) });
    await sancho.api("POST /releases");
    const bundle = readBundle((await sancho.api("GET /releases/export", {})).text);
    for (const { log, check, expect: expected, mustPass = [] } of cases) {
      const decision = decide(bundle, callOf(check));
      if (expected === "hint") {
        const { output } = JSON.parse(readFileSync(field(log), "utf8").split("\n", 1)[0]);
        const advice = hintsFor(bundle, callOf(check), output).map((hint) => hint.advice);
        expect.soft(advice, log).toEqual([expect.stringContaining(CURES[log])]);
      } else
        expect.soft(decision, log).toMatchObject(expected === "reject" ? { outcome: expected } : expected);
      if (expected.input) expect.soft(decision.input, log).toEqual(expected.input);
      for (const valid of mustPass) expect.soft(decide(bundle, callOf(valid)).outcome, log).toBe("pass");
    }
    const held = proposals.filter(
      ({ recommended, type, summary }) =>
        !recommended && !["hint", "reject"].includes(type) && !/and \d+ more/.test(summary),
    );
    // `send` reaches beyond the tool, and with no contract `-q` may be a switch.
    expect(held.map(({ summary }) => summary).sort()).toEqual([
      "agentinbox: delivery send → deliver send",
      "guild lore appraise: -q {q} → {q}",
    ]);
  });
});
