import { z } from "zod";
import { backtest } from "../../rules/backtest.ts";
import { ruleSchema } from "../../runtime/schema.ts";
import { loadEvidence } from "../rules/evidence.ts";
import { problemsOfAll } from "../rules/problems.ts";
import { backtestSchema, problemSchema } from "../rules/schemas.ts";
import { loadApproved } from "../rules/stored.ts";
import { loadContracts } from "../tools/contracts.ts";
import { loadDirectory } from "../tools/directory.ts";
import { verb } from "../verb.ts";
import { diffRules } from "./diff.ts";
import { draftDigest } from "./draft-bundle.ts";
import { bundleOf, currentRelease } from "./stored.ts";

export const getDraft = verb({
  summary:
    "What publishing now would change, what stands in its way, and a backtest of the whole set by tool",
  needs: "read",
  input: z.object({}),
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
  async run({ db }) {
    const rules = await loadApproved(db);
    const current = await currentRelease(db);
    const contracts = await loadContracts(db);
    const directory = await loadDirectory(db);
    const backtests = [];
    for (const tool of [...new Set(rules.map((rule) => rule.tool))].sort()) {
      const own = rules.filter((rule) => rule.tool === tool);
      backtests.push({ tool, backtest: backtest(own, await loadEvidence(db, directory(tool))) });
    }
    const version = (current?.number ?? 0) + 1;
    return {
      version,
      digest: draftDigest({ release: version, rules }),
      rules: rules.length,
      ...diffRules(current ? bundleOf(current).rules : [], rules),
      problems: problemsOfAll(rules, contracts),
      backtests,
    };
  },
});
