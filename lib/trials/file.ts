import { isMap, isNode, isScalar, LineCounter, parseDocument, visit } from "yaml";
import { z } from "zod";
import { HARNESSES, harnessNamed } from "../adapters/hooks/harnesses.ts";
import { messageOf, SanchoError } from "../errors.ts";

export const MOST_RUNS = 10_000;
const LONGEST_SECONDS = 86_400;

const expecting = (what: string) => ({
  error: ({ input }: { input?: unknown }) => (input === undefined ? "is missing" : `must be ${what}`),
});
const word = z.string(expecting("text")).refine((text) => !text.includes("\0"), "holds a NUL character");
const text = word.refine((value) => value.trim() !== "", "is empty");
const words = z.array(word, expecting("a list of words, such as [node, server.js]"));
const program = words.refine(([name]) => !!name, "names no program");
const mapping = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? `is not a field; there are ${Object.keys(shape).join(", ")}`
        : expecting(`a mapping of ${Object.keys(shape).join(", ")}`).error(issue),
  });
const upTo = (most: number) =>
  word
    .refine(
      (value) => /^\d*\.?\d+$/.test(value) && +value > 0 && +value <= most,
      `must be a number up to ${most}`,
    )
    .transform(Number);
const variables = (name: RegExp) =>
  z.record(z.string().regex(name), word, {
    error: ({ code }) =>
      code === "invalid_key" ? "is not a valid name" : "must be a mapping of names to text",
  });

const agentSchema = mapping({
  command: program.optional(),
  harness: text
    .toLowerCase()
    .transform(harnessNamed)
    .pipe(z.enum(HARNESSES, `must be one of ${HARNESSES.join(", ")}`))
    .optional(),
  model: text.optional(),
  args: words.optional(),
})
  .refine(
    ({ command, harness, model }) => command || harness || model,
    "needs a command, a harness or a model",
  )
  .refine(({ command, harness }) => !(command && harness), "has both a command and a harness")
  .refine(({ args, harness }) => !args || harness, { path: ["args"], error: "are for a harness" });

const taskSchema = mapping({ name: text.optional(), prompt: text, check: text.optional() });

const fileSchema = mapping({
  tool: word.regex(/^\w[\w.+-]{0,63}$/, "must be a plain name, such as tracker"),
  run: program.optional(),
  mcp: z
    .preprocess((value) => (/^https?:\/\/\S+$/.test(String(value)) ? [value].flat() : value), program)
    .optional(),
  headers: variables(/^[\w-]+$/).optional(),
  dry: z.stringbool("must be true or false").optional(),
  agent: agentSchema,
  env: variables(/^[A-Za-z_]\w*$/).default({}),
  setup: text.optional(),
  limits: mapping({
    seconds: upTo(LONGEST_SECONDS).optional(),
    calls: upTo(10_000).transform(Math.ceil).optional(),
  }).default({}),
  tasks: z.array(taskSchema, expecting("a list of tasks, each with a prompt")).min(1, "is empty"),
})
  .refine(({ run, mcp }) => !(run && mcp), { path: ["mcp"], error: "cannot stand beside run" })
  .refine(({ run, mcp, dry }) => run || mcp || dry, {
    path: ["tool"],
    error: "needs run, mcp or dry: true beside it",
  })
  .refine(({ headers, mcp }) => !headers || /^https?:/.test(mcp?.[0] ?? ""), {
    path: ["headers"],
    error: "are for an MCP server at a URL",
  });

export type TrialFile = z.output<typeof fileSchema>;
export type Task = z.output<typeof taskSchema>;

/** Makes the error for a field, with the line that it stands on. */
export type Refuse = (path: PropertyKey[], cause: string) => SanchoError;

export function readTrialFile(name: string, source: string): { file: TrialFile; refuse: Refuse } {
  const lineCounter = new LineCounter();
  // Every scalar stays text, or `check: true` and `[sleep, 1.50]` would not be what was typed.
  const document = parseDocument(source, {
    lineCounter,
    schema: "failsafe",
    merge: true,
    prettyErrors: false,
    logLevel: "error",
  });
  const at = (offset: number, cause: string): SanchoError =>
    new SanchoError("invalid", `${name}, line ${lineCounter.linePos(offset).line || 1}: ${cause}.`);
  const [error] = document.errors;
  if (error) throw at(error.pos[0], `this is not valid YAML (${error.message})`);
  visit(document, {
    Scalar(_key, { tag, range, type }) {
      // Read as a tag, the `!` of `check: ! grep …` would vanish and turn the check round.
      if (tag?.startsWith("!")) throw at(range?.[0] ?? 0, "text that starts with ! must be in quotes");
      // Read as a comment, the rest of `Close issue #12 as a duplicate` would vanish.
      if (type === "PLAIN" && range && /^[ \t]*#\S/.test(source.slice(range[1], range[2])))
        throw at(range[1], "text that holds # must be in quotes, and a comment needs a space after its #");
    },
  });

  function offsetOf(path: PropertyKey[]): number {
    if (path.length === 0) return 0;
    const parent = document.getIn(path.slice(0, -1), true);
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
      : document.getIn(path, true);
    return isNode(node) && node.range ? node.range[0] : offsetOf(path.slice(0, -1));
  }
  const refuse: Refuse = (path, cause) =>
    at(offsetOf(path), `${path.findLast((key) => typeof key === "string") ?? "the file"} ${cause}`);

  let value: unknown;
  try {
    value = document.toJS();
  } catch (cause) {
    throw at(0, messageOf(cause));
  }
  const read = fileSchema.safeParse(value);
  if (read.success) return { file: read.data, refuse };
  // A misspelt field is also a missing one, and the spelling is the cause.
  const { issues } = read.error;
  const issue = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  const unknown = issue?.code === "unrecognized_keys" ? issue.keys.slice(0, 1) : [];
  throw refuse([...(issue?.path ?? []), ...unknown], issue?.message ?? "is not valid");
}
