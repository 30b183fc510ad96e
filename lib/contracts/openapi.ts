import { isObject, type Json, type JsonObject } from "../calls/json.ts";
import { objectOf } from "../logs/values.ts";
import type { CommandContract, Contract, Param } from "../runtime/contract.ts";
import { descriptionOf, summaryOf } from "./help/lines.ts";
import { listOf, pointTo, SchemaReader } from "./json-schema.ts";

const METHODS = ["get", "head", "options", "post", "put", "patch", "delete"];
const READING = ["get", "head", "options"];

/** OpenAPI 3 and Swagger 2. Headers and cookies are no part of a call's input. */
export function readOpenApi(document: JsonObject): Contract {
  const reader = new SchemaReader(document);
  const resolve = (value: Json | undefined): JsonObject =>
    isObject(value) && typeof value.$ref === "string"
      ? objectOf(pointTo(document, value.$ref))
      : objectOf(value);

  function readOperation(method: string, route: string, item: JsonObject): CommandContract {
    const operation = objectOf(item[method]);
    const declared = [...listOf(item.parameters), ...listOf(operation.parameters)].map(resolve);
    const request = resolve(operation.requestBody ?? declared.find((param) => param.in === "body"));
    const json = Object.entries(objectOf(request.content)).find(([type]) => type.includes("json"))?.[1];
    const hasBody = operation.requestBody !== undefined || request.schema !== undefined;
    const body = hasBody
      ? reader.read(objectOf(json).schema ?? request.schema)
      : { fields: [], complete: true };
    const params = new Map<string, Param>();
    for (const field of body.fields ?? []) {
      params.set(field.name, { ...field, in: "body", required: field.required && request.required === true });
    }
    let complete = body.complete && declared.every((param) => param.in && param.in !== "formData");
    for (const param of declared) {
      if (typeof param.name !== "string" || (param.in !== "query" && param.in !== "path")) continue;
      const shape = reader.read(param.schema ?? param);
      // An object in a query is spread over keys of its own.
      if (shape.type === "object") complete = false;
      params.set(param.name, {
        ...(params.get(param.name)?.in === "body" ? {} : shape),
        name: param.name,
        in: param.in,
        // A path's parameters arrive in the route, not in the input.
        required: param.in === "query" && param.required === true && shape.type !== "object",
        ...descriptionOf(param.description),
      });
    }
    return {
      path: `${method.toUpperCase()} ${route}`,
      summary: summaryOf(operation.summary ?? operation.description),
      params: [...params.values()],
      complete,
      ...(READING.includes(method) && { effect: "harmless", safeToRepeat: true }),
      ...(method === "delete" && { effect: "destructive" }),
    };
  }

  const commands = Object.entries(objectOf(document.paths)).flatMap(([route, value]) => {
    const item = resolve(value);
    return METHODS.filter((method) => isObject(item[method])).map((method) =>
      readOperation(method, route, item),
    );
  });
  const { version } = objectOf(document.info);
  return {
    form: "http",
    ...(typeof version === "string" && { toolVersion: version }),
    commands,
    types: reader.types,
  };
}
