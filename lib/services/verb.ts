import type { z } from "zod";
import { SanchoError } from "../errors.ts";
import { type Audit, change } from "./change.ts";
import { authorise, type Context, type Permission } from "./context.ts";

interface Description<Input extends z.ZodType, Output extends z.ZodType> {
  /** One line for the OpenAPI document. */
  summary: string;
  needs: Permission;
  input: Input;
  output: Output;
}

type Work<Given, Input extends z.ZodType, Output extends z.ZodType> = (
  given: Given,
  input: z.output<Input>,
) => Promise<z.input<Output>>;

/** A verb that is one change from start to end gives `change` in place of `run`. Its `db` is the transaction. */
type Definition<Input extends z.ZodType, Output extends z.ZodType> = Description<Input, Output> &
  ({ run: Work<Context, Input, Output> } | { change: Work<Context & { audit: Audit }, Input, Output> });

/** Pages, API and CLI all call verbs, so none of them can skip the permission or the input's check. */
export interface Verb<Input extends z.ZodType = z.ZodType, Output extends z.ZodType = z.ZodType>
  extends Description<Input, Output> {
  (context: Context, input: z.input<Input>): Promise<z.input<Output>>;
}

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.slice(0, 3);
  const causes = issues.map(({ path, message }) =>
    path.length > 0 ? `${path.join(".")}: ${message}` : message,
  );
  throw new SanchoError("invalid", causes.join("; "));
}

export function verb<Input extends z.ZodType, Output extends z.ZodType>(
  definition: Definition<Input, Output>,
): Verb<Input, Output> {
  const { summary, needs, input, output } = definition;
  const call = async (context: Context, sent: z.input<Input>): Promise<z.input<Output>> => {
    authorise(context, needs);
    const parsed = parseInput(input, sent);
    if ("run" in definition) return definition.run(context, parsed);
    return change(context, (db, audit) => definition.change({ ...context, db, audit }, parsed));
  };
  return Object.assign(call, { summary, needs, input, output });
}

/** A stored row as an output: only the schema's own fields, with its dates as JSON writes them. */
export const asOutput = <Schema extends z.ZodType>(schema: Schema, row: object): z.output<Schema> =>
  schema.parse(JSON.parse(JSON.stringify(row)));
