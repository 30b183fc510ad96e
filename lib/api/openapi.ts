import { z } from "zod";
import type { Permission } from "../services/context.ts";
import type { Verb } from "../services/verb.ts";
import { type RawRoute, rawRoutes } from "./raw-routes.ts";
import { routes } from "./routes.ts";

type Schema = z.core.JSONSchema.JSONSchema;
type Schemas = Record<string, Schema>;

const errorSchema = z.object({ error: z.object({ code: z.string(), message: z.string() }) });

const reference = (name: string): Schema => ({ $ref: `#/components/schemas/${name}` });
const json = (name: string): object => ({ "application/json": { schema: reference(name) } });
const holesOf = (route: string): string[] => [...route.matchAll(/\{(\w+)\}/g)].map(([, name = ""]) => name);

/** `POST /rules/approve` is `postRulesApprove`, and `GET /imports/{id}` is `getImportsById`. */
function operationIdOf(route: string): string {
  const words = route.toLowerCase().replaceAll("{", "by ");
  return words.replace(/[^a-z0-9]+(.?)/g, (_gap, letter: string) => letter.toUpperCase());
}

/** Outputs too are described by zod's input side, which is what verbs return, and leaves room for new fields. */
function toSchema(source: z.ZodType, name: string): Schema {
  const { $schema: _dialect, ...schema } = z.toJSONSchema(source, { io: "input", unrepresentable: "any" });
  // zod refers to a schema's parts from its own root, which is now inside the document.
  return JSON.parse(JSON.stringify(schema).replaceAll('"$ref":"#', `"$ref":"${reference(name).$ref}`));
}

function common(route: string, summary: string, needs: Permission, ok: object): object {
  return {
    operationId: operationIdOf(route),
    summary,
    description: `Needs the permission \`${needs}\`.`,
    tags: [route.split("/")[1]],
    responses: {
      200: { description: "It worked.", content: ok },
      default: { description: "It failed, and `message` says why.", content: json("Error") },
    },
  };
}

function describeVerb(route: string, { summary, needs, input, output }: Verb, schemas: Schemas): object {
  const [inputName, outputName] = [`${operationIdOf(route)}Input`, `${operationIdOf(route)}Output`];
  const body = toSchema(input, inputName);
  const { properties = {}, required = [] } = body;
  const holes = holesOf(route);
  const inQuery = route.startsWith("GET ");
  const parameters = (inQuery ? Object.keys(properties) : holes).map((name) => ({
    name,
    in: holes.includes(name) ? "path" : "query",
    required: holes.includes(name) || required.includes(name),
    schema: properties[name] ?? { type: "string" },
  }));
  for (const hole of holes) delete properties[hole];
  if (body.required) body.required = required.filter((name) => !holes.includes(name));
  const hasBody = !inQuery && (!body.properties || Object.keys(properties).length > 0);
  if (hasBody) schemas[inputName] = body;
  schemas[outputName] = toSchema(output, outputName);
  return {
    ...common(route, summary, needs, json(outputName)),
    parameters,
    ...(hasBody && { requestBody: { required: true, content: json(inputName) } }),
  };
}

function describeRaw(route: string, { summary, needs, query = [] }: RawRoute): object {
  const parameter = (place: string) => (name: string) => ({
    name,
    in: place,
    required: place === "path",
    schema: { type: "string" },
  });
  const anything = { "*/*": {} };
  return {
    ...common(route, summary, needs, anything),
    parameters: [...holesOf(route).map(parameter("path")), ...query.map(parameter("query"))],
    ...(!route.startsWith("GET ") && { requestBody: { required: true, content: anything } }),
  };
}

export function openApiDocument(): object {
  const schemas: Schemas = { Error: toSchema(errorSchema, "Error") };
  const paths: Record<string, object> = {};
  const add = (route: string, operation: object): void => {
    const [method = "", path = ""] = route.split(" ");
    paths[path] = { ...paths[path], [method.toLowerCase()]: operation };
  };
  for (const [route, target] of Object.entries(routes as Record<string, unknown>))
    add(route, describeVerb(route, target as Verb, schemas));
  for (const [route, target] of Object.entries(rawRoutes)) add(route, describeRaw(route, target));
  return {
    openapi: "3.1.0",
    info: { title: "Sancho", version: "1", description: "Without sign-in set up, no token is needed." },
    servers: [{ url: "/api/v1" }],
    security: [{ token: [] }],
    paths,
    components: { schemas, securitySchemes: { token: { type: "http", scheme: "bearer" } } },
  };
}
