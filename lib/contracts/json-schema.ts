import { isObject, type Json, type JsonObject, type Scalar } from "../calls/json.ts";
import { objectOf } from "../logs/values.ts";
import type { Param, Shape } from "../runtime/contract.ts";
import { eitherShape } from "./combine.ts";
import { descriptionOf } from "./help/lines.ts";

const MAX_DEPTH = 24;
const MAX_NODES = 50_000;

const TYPES = new Map<Json | undefined, Shape["type"]>([
  ...(["string", "number", "integer", "boolean", "array", "object"] as const).map((t) => [t, t] as const),
  ["dict", "object"],
  ["float", "number"],
  ["tuple", "array"],
]);

export const listOf = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);
const isScalar = (value: Json): value is Scalar => typeof value !== "object" || value === null;
const isDate = ({ format, pattern }: JsonObject): boolean =>
  format === "date" || format === "date-time" || /^\^?(\\d|\[0-9\])\{4\}-/.test(`${pattern}`);

/** The target of a local `$ref`; any other is never fetched. */
export function pointTo(root: Json, ref: string): Json | undefined {
  if (!/^#(\/|$)/.test(ref)) return undefined;
  let node: Json | undefined = root;
  for (const part of ref.split("/").slice(1)) {
    const key = part.replaceAll("%20", " ").replaceAll("~1", "/").replaceAll("~0", "~");
    if (Array.isArray(node)) node = node[Number(key)];
    else node = isObject(node) && Object.hasOwn(node, key) ? node[key] : undefined;
  }
  return node;
}

/** Reads the schemas of one document. Those that refer to themselves become named `types`. */
export class SchemaReader {
  readonly types: Record<string, Shape> = {};
  readonly #root: Json;
  readonly #prefix: string;
  readonly #open = new Set<string>();
  readonly #recursive = new Set<string>();
  #nodes = 0;

  constructor(root: Json, prefix = "") {
    this.#root = root;
    this.#prefix = prefix;
  }

  /** References can multiply a small schema without bound; past the budget, shapes are unknown. */
  read(schema: Json | undefined): Shape {
    this.#nodes = 0;
    return this.#shape(schema, 0);
  }

  #shape(schema: Json | undefined, depth: number): Shape {
    if (!isObject(schema) || depth > MAX_DEPTH || this.#nodes++ > MAX_NODES) return {};
    const parts = listOf(schema.allOf).map((part) => this.#shape(part, depth + 1));
    if (typeof schema.$ref === "string") parts.push(this.#follow(schema.$ref, depth));
    for (const choice of [schema.oneOf, schema.anyOf]) {
      if (Array.isArray(choice)) parts.push(this.#either(choice, depth));
    }
    const own = this.#own(schema, depth);
    const shape = parts.length > 0 ? allOf(own, parts) : own;
    const extra = [schema.additionalProperties, schema.unevaluatedProperties];
    const opened = extra.some((value) => value !== undefined && value !== false);
    const conditional = ["patternProperties", "if", "dependentSchemas", "dependencies"].some(
      (key) => key in schema,
    );
    return opened || conditional ? { ...shape, complete: false } : shape;
  }

  #follow(ref: string, depth: number): Shape {
    const name = this.#prefix + ref.replace(/^#\/(components\/schemas\/|\$defs\/|definitions\/)?/, "");
    if (this.#open.has(ref)) this.#recursive.add(ref);
    if (this.#open.has(ref) || (depth > 1 && this.#recursive.has(ref))) return { ref: name };
    this.#open.add(ref);
    const shape = this.#shape(pointTo(this.#root, ref), depth + 1);
    this.#open.delete(ref);
    if (this.#recursive.has(ref)) Object.assign(this.types, { [name]: shape });
    return shape;
  }

  #either(choices: readonly Json[], depth: number): Shape {
    const real = choices.filter((choice) => objectOf(choice).type !== "null");
    const shapes = real.map((choice) => this.#shape(choice, depth + 1));
    const shape = shapes.length === 1 ? shapes[0] : eitherShape(shapes);
    return real.length < choices.length ? { ...shape, nullable: true } : { ...shape };
  }

  #own(schema: JsonObject, depth: number): Shape {
    const named = [schema.type].flat();
    const types = named.filter((type) => type !== "null");
    const values = schema.const === undefined ? listOf(schema.enum) : [schema.const];
    const required = listOf(schema.required);
    const fields = Object.entries(objectOf(schema.properties)).map(
      ([name, field]): Param => ({
        ...this.#shape(field, depth + 1),
        name,
        required:
          required.includes(name) && !objectOf(field).readOnly && objectOf(field).default === undefined,
        ...descriptionOf(objectOf(field).description),
        ...(isDate(objectOf(field)) && { placeholder: "date" }),
      }),
    );
    // An empty `properties` is how many servers write "any object".
    const listed =
      fields.length > 0 || schema.additionalProperties === false || (depth === 0 && !!schema.properties);
    const shape: Shape = {
      type: types.length === 1 ? TYPES.get(types[0]) : undefined,
      values: values.length > 0 && values.every(isScalar) ? values : undefined,
      minimum: typeof schema.minimum === "number" ? schema.minimum : undefined,
      maximum: typeof schema.maximum === "number" ? schema.maximum : undefined,
      nullable: named.includes("null") || schema.nullable === true || values.includes(null) || undefined,
      items: isObject(schema.items) && !schema.prefixItems ? this.#shape(schema.items, depth + 1) : undefined,
      ...(listed && { fields, complete: true }),
    };
    return Object.fromEntries(Object.entries(shape).filter(([, value]) => value !== undefined));
  }
}

function allOf(own: Shape, parts: readonly Shape[]): Shape {
  const [only] = parts;
  if (only && parts.length === 1 && !own.fields) return { ...only, ...own };
  const all = [...parts, own];
  const fields = new Map<string, Param>();
  for (const field of all.flatMap((part) => part.fields ?? [])) {
    const other = fields.get(field.name);
    fields.set(field.name, other ? { ...eitherShape([other, field]), name: field.name } : field);
  }
  const found = all.findLast((part) => part.type);
  const shape = { type: found?.type, nullable: all.some((part) => part.nullable) };
  // A part that lists no fields may be one that could not be read.
  return fields.size > 0
    ? { ...shape, fields: [...fields.values()], complete: parts.every((p) => p.complete) }
    : shape;
}
