import * as z from "zod";
import { CALL_STATUSES } from "../calls/call.ts";
import { LAYERS } from "../runtime/decision.ts";
import { ADAPTERS, type DecisionRecord } from "../runtime/record.ts";

const name = z.string().max(1000);

const call = z.union([
  z.object({ argv: z.array(z.string()).min(1), expanding: z.array(z.int().min(0)).optional() }),
  z.object({ line: z.string() }),
  z.object({ tool: z.string().min(1), input: z.json() }),
]);

export const decisionRecordSchema: z.ZodType<DecisionRecord> = z.object({
  id: z.string().regex(/^[\w-]{6,40}$/),
  time: z.iso.datetime({ offset: true }).refine((time) => !(Date.parse(time) < 0), "is before 1970"),
  catalog: name,
  release: z.int32().min(0),
  adapter: z.enum(ADAPTERS),
  runtime: name,
  session: name.optional(),
  callId: name.optional(),
  harness: name.optional(),
  project: name.optional(),
  call,
  rewritten: call.optional(),
  outcome: z.enum(["pass", "rewrite", "reject"]),
  steps: z.array(
    z.object({
      layer: z.enum(LAYERS),
      rule: name.nullable(),
      note: z.string(),
      observed: z.boolean().optional(),
    }),
  ),
  message: z.string().optional(),
  result: z
    .object({
      status: z.enum(CALL_STATUSES),
      exitCode: z.int32().optional(),
      output: z.string().optional(),
      size: z.int32().min(0).optional(),
      durationMs: z.number().min(0).optional(),
    })
    .optional(),
});
