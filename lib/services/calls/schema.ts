import { z } from "zod";
import { CALL_STATUSES, type Call } from "../../calls/call.ts";
import type { Json, JsonObject } from "../../calls/json.ts";
import type { Skipped, ToolSchema } from "../../logs/events.ts";

const text = z.string().nullable();
const amount = z.number().nullable();
// Parsed JSON already, so walking it again would only cost time.
const json = z.unknown() as z.ZodType<Json, Json>;
const jsonObject = z.record(z.string(), json) satisfies z.ZodType<JsonObject>;
const YEAR_10000 = 253_402_300_800_000;

export const callSchema = z.object({
  key: z.string().min(1).max(200),
  keyHoldsNoText: z.boolean().optional(),
  id: text,
  session: z.string(),
  agent: text,
  position: z.int32(),
  batch: text,
  time: z.number().min(0).lt(YEAR_10000).nullable().catch(null),
  harness: z.string(),
  harnessVersion: text,
  model: text,
  project: text,
  remote: text.optional(),
  server: text,
  name: text,
  commands: z.array(z.string()),
  input: json.default(null),
  status: z.enum(CALL_STATUSES),
  exitCode: amount,
  output: z.string(),
  outputSize: z.number(),
  outputCut: amount.optional(),
  fields: z
    .object({ paths: z.record(z.string(), z.tuple([z.number(), z.number(), z.string()])), sample: json })
    .nullish(),
  durationMs: amount,
  tokens: amount,
  release: z.int32().nullable().catch(null),
  decision: text,
}) satisfies z.ZodType<Call>;

export const toolSchemaSchema = z.object({
  tool: z.string(),
  name: z.string(),
  description: text,
  inputSchema: jsonObject,
  annotations: jsonObject.nullable(),
}) satisfies z.ZodType<ToolSchema>;

export const skippedSchema = z.object({
  file: z.string(),
  line: z.number().nullable(),
  reason: z.string(),
  warning: z.boolean().optional(),
}) satisfies z.ZodType<Skipped>;
