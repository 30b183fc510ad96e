import * as z from "zod/mini";

const list = (values: readonly unknown[]): string => values.map((value) => JSON.stringify(value)).join(", ");

// zod/mini ships without messages, and its locales would slow every start.
function explain(issue: z.core.$ZodRawIssue): string {
  if (issue.code === "unrecognized_keys") return `has no field called ${list(issue.keys)}`;
  if (issue.input === undefined) return "is required";
  switch (issue.code) {
    case "invalid_type": {
      const expected = { int: "whole number", record: "object" }[issue.expected as string] ?? issue.expected;
      return `must be ${/^[aeiou]/.test(expected) ? "an" : "a"} ${expected}`;
    }
    case "invalid_value":
      return `must be one of ${list(issue.values)}`;
    case "too_small":
      return issue.origin === "number" ? `must be at least ${issue.minimum}` : "must not be empty";
    case "too_big":
      return `must be at most ${issue.maximum}`;
    default:
      return "is not valid";
  }
}

/** Gives a schema readable messages, wherever it is nested and whatever locale zod has. */
export function withMessages<T>(schema: z.ZodMiniType<T>): z.ZodMiniType<T> {
  return z.pipe(
    z.unknown(),
    z.transform((input, context): T => {
      const result = schema.safeParse(input, { error: explain });
      if (result.success) return result.data;
      for (const { path, message } of result.error.issues) {
        context.issues.push({ code: "custom", input, path, message });
      }
      return z.NEVER;
    }),
  );
}

const MAX_ISSUES = 3;

/** The first few issues as one clause: `to is required; values must be an object`. */
export function describeIssues({
  issues,
}: {
  issues: readonly { path: PropertyKey[]; message: string }[];
}): string {
  return issues
    .slice(0, MAX_ISSUES)
    .map(({ path, message }) => `${path.join(".") || "it"} ${message}`)
    .join("; ");
}
