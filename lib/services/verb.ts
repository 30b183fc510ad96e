import type { z } from "zod";
import { SanchoError } from "../errors.ts";
import { authorise, type Context, type Permission } from "./context.ts";

interface Definition<Input extends z.ZodType, Output extends z.ZodType> {
  /** One line for the OpenAPI document. */
  summary: string;
  needs: Permission;
  input: Input;
  output: Output;
  run(context: Context, input: z.output<Input>): Promise<z.input<Output>>;
}

/** Pages, API and CLI all call verbs, so none of them can skip the permission or the input's check. */
export interface Verb<Input extends z.ZodType = z.ZodType, Output extends z.ZodType = z.ZodType>
  extends Omit<Definition<Input, Output>, "run"> {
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

export function verb<Input extends z.ZodType, Output extends z.ZodType>({
  run,
  ...description
}: Definition<Input, Output>): Verb<Input, Output> {
  const call = async (context: Context, input: z.input<Input>): Promise<z.input<Output>> => {
    authorise(context, description.needs);
    return run(context, parseInput(description.input, input));
  };
  return Object.assign(call, description);
}

/** A stored row as an output: only the schema's own fields, with its dates as JSON writes them. */
export const asOutput = <Schema extends z.ZodType>(schema: Schema, row: object): z.output<Schema> =>
  schema.parse(JSON.parse(JSON.stringify(row)));
