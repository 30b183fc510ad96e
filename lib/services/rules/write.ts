import { z } from "zod";
import { canonicalJson } from "../../calls/json.ts";
import type { RuleBody } from "../../runtime/rule.ts";
import { ruleBodySchema } from "../../runtime/schema.ts";
import { change } from "../change.ts";
import type { Context } from "../context.ts";
import { verb } from "../verb.ts";
import { ensureToolsOf, judgeDraft, newRuleId, placeRule } from "./draft.ts";
import { saveAssessments, saveRevisions } from "./save.ts";
import { ruleStateSchema } from "./schemas.ts";
import { afterEdit, pendingOf, type RuleState, stateOf } from "./state.ts";
import { loadRules } from "./stored.ts";

export const savedRuleSchema = z.object({ id: z.string(), revision: z.number(), state: ruleStateSchema });

export const savedRule = (
  id: string,
  revision: number,
  rule: RuleState,
): z.output<typeof savedRuleSchema> => ({
  id,
  revision,
  state: stateOf(rule),
});

interface Proposed {
  rule: RuleBody;
  patterns: string[];
  origin: "person" | "model";
}

/** Stores a rule as proposed. Writing one that is there already gives that one. */
export async function proposeRule(
  context: Context,
  { rule, patterns, origin }: Proposed,
): Promise<z.output<typeof savedRuleSchema>> {
  const { tool, body } = await placeRule(context.db, rule);
  const draft = {
    id: await newRuleId(context.db, body),
    toolId: tool.id,
    origin,
    proposalKey: null,
    revision: 1,
    body,
  };
  const judged = await judgeDraft(context.db, draft);
  return change(context, async (db, audit) => {
    for (const live of await loadRules(db, { toolId: tool.id, status: { in: ["proposed", "approved"] } })) {
      const twin = [live, pendingOf(live)].find((each) => canonicalJson(each?.body) === canonicalJson(body));
      if (twin) return savedRule(live.id, twin.revision, live);
    }
    await ensureToolsOf(db, [draft]);
    await saveRevisions(db, [draft], context.actor);
    await saveAssessments(db, [{ ...judged, patterns }]);
    audit("rule.write", draft.id, { origin });
    return savedRule(draft.id, 1, afterEdit(undefined, 1));
  });
}

export const writeRule = verb({
  summary: "Propose a rule of your own, perhaps for given patterns",
  needs: "triage",
  input: z.object({
    rule: ruleBodySchema,
    patterns: z.array(z.string()).default([]),
    origin: z.enum(["person", "model"]).default("person").describe("A model's rule is never recommended"),
  }),
  output: savedRuleSchema,
  run: proposeRule,
});
