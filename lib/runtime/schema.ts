import * as z from "zod/mini";
import { isObject, type Json } from "../calls/json.ts";
import { messageOf, SanchoError } from "../errors.ts";
import { BUNDLE_FORMAT, type Bundle, type SkippedRule } from "./bundle.ts";
import type { Contract } from "./contract.ts";
import type { Rule, RuleBody } from "./rule.ts";
import { contractShape } from "./schema/contract.ts";
import { describeIssues, withMessages } from "./schema/issues.ts";
import { ruleUnion } from "./schema/rule.ts";

export { describeIssues };

// Lazy, so that a process pays only for the schemas that it uses.
const rule = z.lazy(() => ruleUnion({ id: z.string().check(z.minLength(1)), revision: z.int() }));
const contract = z.lazy(contractShape);

function bundleOf<R extends z.ZodMiniType>(rules: R) {
  const name = z.object({ name: z.string(), project: z.optional(z.string()) });
  const tool = z.object({
    name: z.string(),
    names: z.optional(z.array(name)),
    contract: z.optional(contract),
    accepted: z.optional(z.array(z.string())),
  });
  const keys = z.array(z.string());
  return z.object({
    format: z.int(),
    catalog: z.string(),
    release: z.int().check(z.gte(0)),
    tools: z.array(tool),
    rules: z.array(rules),
    routers: z.optional(z.array(z.object({ names: keys, tool: keys, input: keys, server: keys }))),
    signature: z.optional(z.object({ key: z.string(), value: z.string() })),
  });
}

export const ruleBodySchema: z.ZodMiniType<RuleBody> = withMessages(z.lazy(() => ruleUnion({})));
export const ruleSchema: z.ZodMiniType<Rule> = withMessages(rule);
export const contractSchema: z.ZodMiniType<Contract> = withMessages(contract);
export const bundleSchema: z.ZodMiniType<Bundle> = withMessages(z.lazy(() => bundleOf(rule)));

/** What `public/bundle.schema.json` holds. */
export function bundleJsonSchema(): object {
  const format = z.literal(BUNDLE_FORMAT);
  const schema = z.toJSONSchema(z.extend(bundleOf(rule), { format }), { io: "input" });
  return { title: "Sancho bundle", ...schema };
}

const envelope = withMessages(z.lazy(() => bundleOf(z.unknown())));

function parseText(text: string): Json {
  try {
    return JSON.parse(text.trim()) as Json;
  } catch (error) {
    const cause = messageOf(error).replace(/\s+/g, " ");
    throw new SanchoError("invalid", `The bundle is not valid JSON: ${cause}.`, { cause: error });
  }
}

/** Reads a bundle from its text or its parsed value. A rule that is not understood goes to `skipped`. */
export function readBundle(source: unknown): Bundle {
  const value = typeof source === "string" ? parseText(source) : source;
  if (!isObject(value) || typeof value.format !== "number") {
    throw new SanchoError("invalid", 'This is not a Sancho bundle: it has no "format" number.');
  }
  if (value.format !== BUNDLE_FORMAT) {
    const advice = value.format > BUNDLE_FORMAT ? "; upgrade Sancho to read it" : "";
    throw new SanchoError("invalid", `The bundle has format ${value.format}, not ${BUNDLE_FORMAT}${advice}.`);
  }
  const read = envelope.safeParse(value);
  if (!read.success)
    throw new SanchoError("invalid", `The bundle is malformed: ${describeIssues(read.error)}.`);
  const rules: Rule[] = [];
  const skipped: SkippedRule[] = [];
  for (const [at, candidate] of read.data.rules.entries()) {
    const parsed = ruleSchema.safeParse(candidate);
    const id = isObject(candidate) && typeof candidate.id === "string" ? candidate.id : `#${at + 1}`;
    if (parsed.success) rules.push(parsed.data);
    else skipped.push({ id, reason: describeIssues(parsed.error) });
  }
  return { ...read.data, rules, ...(skipped.length > 0 && { skipped }) };
}
