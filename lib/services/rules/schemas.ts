import { z } from "zod";
import { EDIT_STATUSES, RULE_STATUSES, type RuleState } from "./state.ts";

export const idsSchema = z.array(z.string()).min(1).max(5000);

export const ruleStateSchema = z.object({
  status: z.enum(RULE_STATUSES),
  revision: z.int(),
  edit: z.object({ revision: z.int(), status: z.enum(EDIT_STATUSES) }).nullable(),
}) satisfies z.ZodType<RuleState>;

export const seenRulesSchema = z
  .record(z.string(), ruleStateSchema)
  .default({})
  .describe("By id, each rule as you saw it listed. If somebody has changed one since, it is refused");
