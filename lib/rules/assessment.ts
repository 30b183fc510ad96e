import { z } from "zod";

const exampleSchema = z.object({
  call: z.string(),
  before: z.string(),
  /** The rewritten call, or the message that answers it. */
  after: z.string(),
});
export type BacktestExample = z.output<typeof exampleSchema>;

const examples = z.array(exampleSchema);

const outcomes = {
  /** Rewritten so that the mistake is gone. */
  absorbed: z.number(),
  /** Refused or hinted at, with advice. */
  answered: z.number(),
  left: z.number(),
};

export const backtestSchema = z.object({
  ...outcomes,
  /** Mistakes that the rules speak to, which `absorbed`, `answered` and `left` divide. */
  mistakes: z.number(),
  /** Working calls within the rules' scope. Zero means no evidence, not safety. */
  working: z.number(),
  /** Working calls that the rules would change or refuse. */
  changed: z.number(),
  /** What the absorbed mistakes cost. */
  retriesSaved: z.number(),
  tokensSaved: z.number(),
  patterns: z.array(z.object({ pattern: z.string(), ...outcomes })),
  /** A few of each. `contradicted` are mistakes whose real fix differs from what the rules do. */
  examples: z.object({
    absorbed: examples,
    answered: examples,
    left: examples,
    changed: examples,
    contradicted: examples,
  }),
});
export type Backtest = z.output<typeof backtestSchema>;

const trimmingSchema = z.object({
  results: z.number(),
  tokens: z.number(),
  saved: z.number(),
  /** The dropped fields of which a later call gave a value. */
  used: z.array(z.string()),
  example: z.object({ before: z.string(), after: z.string() }).nullable(),
});
/** What a `trim` rule would have done to the large results within its scope. */
export type Trimming = z.output<typeof trimmingSchema>;

export const assessmentSchema = z.object({
  backtest: backtestSchema,
  recommended: z.boolean(),
  /** The evidence that it rests on, in sentences. */
  grounds: z.array(z.string()),
  /** Each reason why it is not recommended, in sentences. */
  risks: z.array(z.string()),
  /** What the caller gave that the rule throws away. */
  discards: z.array(z.string()),
  trimming: trimmingSchema.optional(),
});
/** What an architect needs in order to judge one rule, whoever wrote it. */
export type Assessment = z.output<typeof assessmentSchema>;

export const problemSchema = z.object({
  kind: z.enum(["conflict", "cycle", "shadow", "stale", "invalid", "contradicted"]),
  rules: z.array(z.string()),
  reason: z.string(),
});
/** Why a set of rules cannot be approved or published. */
export type Problem = z.output<typeof problemSchema>;
