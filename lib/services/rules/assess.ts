import { z } from "zod";
import { assessmentSchema, problemSchema } from "../../rules/assessment.ts";
import { ruleBodySchema } from "../../runtime/schema.ts";
import { verb } from "../verb.ts";
import { judgeDraft, placeRule } from "./draft.ts";

export const assessDraftRule = verb({
  summary: "Backtest and check a rule without storing it; `id` names the rule that it would replace",
  needs: "read",
  input: z.object({ rule: ruleBodySchema, id: z.string().default("draft") }),
  output: z.object({ assessment: assessmentSchema, problems: z.array(problemSchema) }),
  async run({ db }, { rule, id }) {
    const { tool, body } = await placeRule(db, rule);
    const { assessment, problems } = await judgeDraft(db, {
      id,
      toolId: tool.id,
      revision: 1,
      origin: "person",
      body,
    });
    return { assessment, problems };
  },
});
