import { z } from "zod";
import type { Assessment, Backtest, Problem } from "../../rules/evidence.ts";
import { EDIT_STATUSES, RULE_STATUSES, type RuleState } from "./state.ts";

const examples = z.array(z.object({ call: z.string(), before: z.string(), after: z.string() }));
const outcomes = { absorbed: z.number(), answered: z.number(), left: z.number() };

export const backtestSchema = z.object({
  ...outcomes,
  mistakes: z.number(),
  working: z.number(),
  changed: z.number(),
  retriesSaved: z.number(),
  tokensSaved: z.number(),
  patterns: z.array(z.object({ pattern: z.string(), ...outcomes })),
  examples: z.object({
    absorbed: examples,
    answered: examples,
    left: examples,
    changed: examples,
    contradicted: examples,
  }),
}) satisfies z.ZodType<Backtest>;

export const assessmentSchema = z.object({
  backtest: backtestSchema,
  recommended: z.boolean(),
  grounds: z.array(z.string()),
  risks: z.array(z.string()),
  discards: z.array(z.string()),
  trimming: z
    .object({
      results: z.number(),
      tokens: z.number(),
      saved: z.number(),
      used: z.array(z.string()),
      example: z.object({ before: z.string(), after: z.string() }).nullable(),
    })
    .optional(),
}) satisfies z.ZodType<Assessment>;

export const problemSchema = z.object({
  kind: z.enum(["conflict", "cycle", "shadow", "stale", "invalid", "contradicted"]),
  rules: z.array(z.string()),
  reason: z.string(),
}) satisfies z.ZodType<Problem>;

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
