import { isObject, type Json, type JsonObject } from "../../calls/json.ts";

/** The schemas that a value must meet one of, with local references and unions opened. */
export function branches(schema: Json | undefined, root: JsonObject, depth = 0): JsonObject[] {
  if (!isObject(schema) || depth > 8) return [];
  const pointer =
    typeof schema.$ref === "string" && schema.$ref.startsWith("#") ? schema.$ref.split("/").slice(1) : null;
  const target = pointer?.reduce<Json | undefined>((at, key) => (isObject(at) ? at[key] : undefined), root);
  const inner = [target, schema.anyOf, schema.oneOf, schema.allOf].flat();
  return [schema, ...inner.flatMap((branch) => branches(branch, root, depth + 1))];
}

/** Under any of these, a value may be valid only with a key that is not named as required. */
const UNFORESEEABLE =
  `oneOf if not const enum contains uniqueItems minProperties dependentRequired dependentSchemas
  dependencies patternProperties prefixItems unevaluatedProperties unevaluatedItems $dynamicRef`.split(/\s+/);

function isPlain(schema: JsonObject, root: JsonObject): boolean {
  const isFound = schema.$ref === undefined || branches({ $ref: schema.$ref }, root).length > 1;
  return isFound && !Array.isArray(schema.items) && !UNFORESEEABLE.some((keyword) => keyword in schema);
}

function schemasBeneath(
  { properties, items, additionalProperties }: JsonObject,
  key: string,
): (Json | undefined)[] {
  const named = isObject(properties) ? properties : {};
  if (key === "*") return [items, additionalProperties, ...Object.values(named)];
  return [Object.hasOwn(named, key) ? named[key] : additionalProperties];
}

/** Whether a value that meets the schema surely still does without the field at this path. */
export function mayOmit(root: JsonObject, path: string): boolean {
  const keys = path.split(".");
  let holders = branches(root, root);
  for (const key of keys.slice(0, -1)) {
    if (!holders.every((holder) => isPlain(holder, root))) return false;
    holders = holders
      .flatMap((holder) => schemasBeneath(holder, key))
      .flatMap((schema) => branches(schema, root));
  }
  const requires = ({ required }: JsonObject): boolean =>
    Array.isArray(required) && required.some((name) => [name, "*"].includes(keys.at(-1) ?? ""));
  return holders.every((holder) => isPlain(holder, root) && !requires(holder));
}
