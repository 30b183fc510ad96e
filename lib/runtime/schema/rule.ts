import * as z from "zod/mini";
import type { Json } from "../../calls/json.ts";
import { isMeasure, MEASURE_UNITS, UNITS, unitsLike } from "../normalize/units.ts";
import { MENDS, type RuleBody } from "../rule.ts";
import { eachSource } from "../sources.ts";
import { templateProblem } from "../template.ts";

const MAX_ATTEMPTS = 10;
const MAX_DELAY_MS = 60_000;

const TYPES = "alias, normalize, coerce, ignore, default, reshape, quote, reject, hint, retry, forgive, trim";

/** The field at fault and its problem, where fields that are each valid make no sense together. */
function problemOf(rule: RuleBody): [string, string] | null {
  if (rule.command && rule.command !== rule.command.trim().replace(/\s+/g, " ")) {
    return ["command", "must be words with one space between them"];
  }
  switch (rule.type) {
    case "alias":
      if (rule.from === rule.to) return ["to", "must differ from the name that it replaces"];
      if (rule.unit && (rule.of !== "param" || rule.from.startsWith("#")))
        return ["unit", "is only for a flag or key"];
      if (rule.fromUnit && !unitsLike(rule.fromUnit).some((unit) => unit === rule.unit))
        return ["fromUnit", "needs a unit of the same kind to convert to"];
      return rule.of === "param" && /^-[^.]*$/.test(rule.from) && !rule.to.startsWith("-")
        ? ["to", "must be a flag too; a reshape rule turns a flag into a positional argument"]
        : null;
    case "normalize": {
      const targets = new Map<string, Json>();
      for (const [key, value] of Object.entries(rule.values)) {
        if ((targets.get(key.toLowerCase()) ?? value) !== value) {
          return ["values", `maps "${key}" twice, since keys match in any letter case`];
        }
        targets.set(key.toLowerCase(), value);
      }
      return targets.size === 0 ? ["values", "must map at least one value"] : null;
    }
    case "coerce": {
      const { to, unit, key } = rule;
      if (key && (unit || to === "array")) return ["key", "goes with neither a unit nor a list"];
      const fits = !unit || to === "number" || to === "integer" || (to === "string" && !isMeasure(unit));
      return fits ? null : ["unit", "needs a number to turn the value into; or text, for an epoch"];
    }
    case "reshape": {
      const problem = templateProblem(rule);
      return problem ? [problem.startsWith("to ") ? "to" : "from", problem.replace(/^\w+ /, "")] : null;
    }
    case "trim": {
      const wrong = rule.paths.find((path) => path.split(".").includes("") || /(^|\.)\*$|\[/.test(path));
      return wrong
        ? [
            "paths",
            `must be keys joined by dots, with * for each index and a key last, such as items.*.url; "${wrong}" is not`,
          ]
        : null;
    }
    case "quote":
      return rule.param || rule.characters
        ? null
        : ["param", "or characters must say which argument to quote"];
    case "reject":
      if (rule.expansion && !rule.contains) return ["contains", "must say how the expansion opens"];
      return rule.path && !rule.param ? ["path", "needs a param to point into"] : null;
    default:
      return null;
  }
}

/** Every rule type, each with the fields of `identity` as well. */
export function ruleUnion<S extends z.core.$ZodShape>(
  identity: S,
): z.ZodMiniType<RuleBody & z.infer<z.ZodMiniObject<S>>> {
  const text = z.string().check(z.minLength(1));
  const someText = z.optional(text);
  const texts = z.optional(z.array(text).check(z.minLength(1)));
  const yes = z.optional(z.boolean());
  const scalars = [z.string(), z.number(), z.boolean(), z.null()] as const;
  const json: z.ZodMiniType<Json> = z.lazy(() => z.union([...scalars, z.array(json), object]));
  const object = z.record(z.string(), json);
  const template = z.union([z.string(), z.strictObject({ name: someText, input: object, rest: someText })], {
    error: "must be a command-line template, or an object with input and perhaps name",
  });
  const scope = {
    ...(identity as object),
    tool: text,
    command: z.optional(z.string()),
    when: z.optional(z.strictObject({ os: texts, shell: texts, project: texts, toolVersion: texts })),
    silent: yes,
    observe: yes,
  };
  const of = <T extends string, F extends z.core.$ZodShape>(type: T, fields: F) =>
    z.strictObject({ type: z.literal(type), ...scope, ...fields });
  const unit = z.optional(z.enum(UNITS));
  const site = { param: text, path: someText };
  const union: z.ZodMiniType<RuleBody> = z.discriminatedUnion(
    "type",
    [
      of("alias", {
        of: z.enum(["param", "command", "tool"]),
        from: text,
        also: texts,
        to: text,
        unit,
        fromUnit: z.optional(z.enum(MEASURE_UNITS)),
      }),
      of("normalize", { ...site, values: z.record(z.string(), z.union(scalars)), list: yes }),
      of("coerce", {
        ...site,
        to: z.enum(["array", "object", "number", "integer", "boolean", "string"]),
        separator: someText,
        unit,
        key: someText,
      }),
      of("ignore", { param: text, takesValue: yes }),
      of("default", { param: text, value: json }),
      of("reshape", {
        from: template,
        also: z.optional(z.array(template).check(z.minLength(1))),
        to: template,
        beforeCommand: yes,
      }),
      of("quote", { param: someText, characters: someText }),
      of("reject", {
        param: someText,
        path: someText,
        values: z.optional(z.array(z.string()).check(z.minLength(1))),
        contains: someText,
        expansion: yes,
        strict: yes,
        message: text,
        choices: z.optional(z.array(z.string())),
      }),
      of("forgive", { mend: z.optional(z.array(z.enum(MENDS)).check(z.minLength(1))) }),
      of("trim", { paths: z.array(text).check(z.minLength(1)) }),
      of("hint", { contains: text, also: texts, advice: text }),
      of("retry", {
        contains: text,
        attempts: z.optional(z.int().check(z.gte(1), z.lte(MAX_ATTEMPTS))),
        delayMs: z.optional(z.int().check(z.gte(0), z.lte(MAX_DELAY_MS))),
      }),
    ],
    { error: (issue) => (issue.code === "invalid_union" ? `must be one of ${TYPES}` : "must be an object") },
  );
  const coherent = z.superRefine<RuleBody>((rule, context) => {
    const problems = context.issues.length === 0 ? eachSource(rule).map(problemOf) : [];
    const at = problems.findIndex(Boolean);
    const [field, message] = problems[at] ?? [];
    if (!field) return;
    const further = `has a source, number ${at}, with which ${field} ${message}`;
    context.issues.push({
      code: "custom",
      input: rule,
      path: [at > 0 ? "also" : field],
      message: at > 0 ? further : message,
    });
  });
  return union.check(coherent) as z.ZodMiniType<RuleBody & z.infer<z.ZodMiniObject<S>>>;
}
