import { z } from "zod";
import type { Db } from "../../db/db.ts";
import { backtestSchema, problemSchema } from "../../rules/assessment.ts";
import { backtest } from "../../rules/backtest.ts";
import type { Backtest } from "../../rules/evidence.ts";
import type { Rule } from "../../runtime/rule.ts";
import { ruleSchema } from "../../runtime/schema.ts";
import { evidenceFor } from "../rules/evidence.ts";
import { problemsOfAll } from "../rules/problems.ts";
import { loadApproved } from "../rules/stored.ts";
import { loadContracts } from "../tools/contracts.ts";
import { loadDirectory } from "../tools/directory.ts";
import { verb } from "../verb.ts";
import { diffRules, diffSize } from "./diff.ts";
import { draftDigest } from "./draft-bundle.ts";
import { bundleOf, currentRelease } from "./stored.ts";

async function backtestByTool(db: Db, rules: Rule[]): Promise<{ tool: string; backtest: Backtest }[]> {
  const directory = await loadDirectory(db);
  const backtests = [];
  for (const tool of [...new Set(rules.map((rule) => rule.tool))].sort()) {
    const own = rules.filter((rule) => rule.tool === tool);
    backtests.push({ tool, backtest: backtest(own, await evidenceFor(db, directory(tool), own)) });
  }
  return backtests;
}

export const getDraft = verb({
  summary:
    "What publishing now would change, what stands in its way, and a backtest of the whole set by tool",
  needs: "read",
  input: z.object({
    backtest: z
      .enum(["always", "if-changed"])
      .default("always")
      .describe("With if-changed, `backtests` is empty when the draft has the current release's rules"),
  }),
  output: z.object({
    version: z.number(),
    digest: z.string().describe("Give it when publishing, to publish this draft or nothing"),
    rules: z.number(),
    added: z.array(ruleSchema),
    changed: z.array(z.object({ before: ruleSchema, after: ruleSchema })),
    removed: z.array(ruleSchema),
    problems: z.array(problemSchema),
    backtests: z.array(z.object({ tool: z.string(), backtest: backtestSchema })),
  }),
  async run({ db }, input) {
    const rules = await loadApproved(db);
    const current = await currentRelease(db);
    const diff = diffRules(current ? bundleOf(current).rules : [], rules);
    const version = (current?.number ?? 0) + 1;
    return {
      version,
      digest: draftDigest({ release: version, rules }),
      rules: rules.length,
      ...diff,
      problems: problemsOfAll(rules, await loadContracts(db)),
      backtests: input.backtest === "always" || diffSize(diff) > 0 ? await backtestByTool(db, rules) : [],
    };
  },
});
