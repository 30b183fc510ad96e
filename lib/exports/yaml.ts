import { isNode, LineCounter, parseDocument, stringify } from "yaml";
import * as z from "zod/mini";
import { isObject } from "../calls/json.ts";
import { messageOf, SanchoError } from "../errors.ts";
import type { BundleTool } from "../runtime/bundle.ts";
import type { Rule, RuleBody } from "../runtime/rule.ts";
import { contractSchema, describeIssues, ruleBodySchema } from "../runtime/schema.ts";

const FORMAT = 1;
const LEADING_KEYS = ["id", "type", "tool", "command", "of", "param", "path", "from", "also", "to"];

const toolsSchema = z.array(
  z.object({
    name: z.string(),
    names: z.optional(z.array(z.object({ name: z.string(), project: z.optional(z.string()) }))),
    contract: z.optional(contractSchema),
  }),
);

/** The same keys in the same order however the rule was stored, so that a diff shows only real changes. */
function ordered({ revision, ...rule }: Rule): object {
  const rank = (key: string): number =>
    LEADING_KEYS.includes(key) ? LEADING_KEYS.indexOf(key) : LEADING_KEYS.length;
  return Object.fromEntries(Object.entries(rule).sort(([a], [b]) => rank(a) - rank(b) || (a < b ? -1 : 1)));
}

export function rulesToYaml({ rules, tools = [] }: { rules: Rule[]; tools?: BundleTool[] }): string {
  const file = { format: FORMAT, rules: rules.map(ordered), ...(tools.length > 0 && { tools }) };
  // `compat` also quotes what YAML 1.1 readers would take for a boolean, such as `no`.
  return stringify(file, {
    aliasDuplicateObjects: false,
    blockQuote: false,
    compat: "yaml-1.1",
    lineWidth: 0,
  });
}

/** Reads exported or hand-written YAML or JSON, or a bundle. One bad rule refuses the whole file. */
export function readRulesFile(text: string): { rules: (RuleBody & { id?: string })[]; tools: BundleTool[] } {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, logLevel: "error" });
  const invalid = (message: string): SanchoError => new SanchoError("invalid", `${message}.`);
  const [error] = document.errors;
  if (error)
    throw invalid(
      `The rules file is not valid YAML at line ${lineCounter.linePos(error.pos[0]).line}: ${error.message}`,
    );
  let value: unknown;
  try {
    // Through JSON, which refuses an anchor that holds itself.
    value = JSON.parse(JSON.stringify(document.toJS()));
  } catch (cause) {
    throw invalid(`The rules file cannot be read: ${messageOf(cause).split("\n")[0]}`);
  }
  const file = isObject(value) ? value : { rules: value, format: undefined, tools: undefined };
  if (file.format !== undefined && file.format !== FORMAT) {
    throw invalid(
      `The rules file has format ${JSON.stringify(file.format)}, and this version of Sancho reads format ${FORMAT}`,
    );
  }
  if (!Array.isArray(file.rules))
    throw invalid('The file holds no rules: give a list of them, alone or under "rules"');
  const ids = new Set<string>();
  const rules = file.rules.map((candidate: unknown, at) => {
    const node = document.getIn(isObject(value) ? ["rules", at] : [at], true);
    const line = isNode(node) && node.range ? ` (line ${lineCounter.linePos(node.range[0]).line})` : "";
    const refuse = (cause: string): SanchoError => invalid(`Rule ${at + 1}${line} is invalid: ${cause}`);
    if (!isObject(candidate)) throw refuse("it is not a mapping of fields");
    const { id, revision, ...body } = candidate;
    const read = ruleBodySchema.safeParse(body);
    if (!read.success) throw refuse(describeIssues(read.error));
    if (id === undefined) return read.data;
    if (typeof id !== "string" || id === "") throw refuse("its id must be text");
    if (ids.has(id)) throw refuse(`an earlier rule has the id ${id}`);
    ids.add(id);
    return { ...read.data, id };
  });
  const tools = toolsSchema.safeParse(file.tools ?? []);
  if (!tools.success) throw invalid(`The file's tools are invalid: ${describeIssues(tools.error)}`);
  return { rules, tools: tools.data };
}
