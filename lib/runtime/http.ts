import { asText, canonicalJson, isObject, type Json, type JsonObject } from "../calls/json.ts";
import { type HttpParts, operationOf, pairValues } from "../calls/requests/http.ts";
import { findCommand } from "./commands.ts";
import type { Contract } from "./contract.ts";

/** `{id}` in the contract's route, filled from the path that was asked for. */
function pathValues({ method, path }: HttpParts, contract: Contract | undefined): JsonObject {
  const route = contract && findCommand(contract, `${method} ${path}`)?.path;
  if (!route?.includes("{")) return {};
  const holes = route.split("/").map((part) => /^\{(.+)\}$/.exec(part)?.[1]);
  const segments = path.split("/").slice(-holes.length);
  return Object.fromEntries(holes.flatMap((name, at) => (name ? [[name, segments[at] ?? ""]] : [])));
}

/** A request as rules see it, with its path parameters in its input. */
export function httpOperation(
  parts: HttpParts,
  contract: Contract | undefined,
): { name: string; input: JsonObject } {
  const { name, input } = operationOf(parts);
  return { name, input: contract ? { ...pathValues(parts, contract), ...input } : input };
}

/** The request that makes what the rules left of `httpOperation`. `written` spells a value for an address. */
export function rebuild(
  parts: HttpParts,
  name: string,
  input: JsonObject,
  contract: Contract | undefined,
  written: (value: Json) => string = asText,
): HttpParts {
  const inPath = pathValues(parts, contract);
  const [method = parts.method, route = parts.path] = name.split(" ");
  // A path that stays may have braces of its own, as gh's `{owner}`.
  const path =
    route === parts.path
      ? route
      : route.replace(/\{([^{}]+)\}/g, (_, key: string) =>
          String(inPath[key] ?? encodeURIComponent(written(input[key] ?? null))),
        );
  const params = (contract && findCommand(contract, name)?.params) ?? [];
  const asked = parts.query.size > 0 ? pairValues(parts.query) : {};
  const sent = isObject(parts.body) ? parts.body : null;
  const lost = (from: JsonObject): boolean => Object.keys(from).some((key) => !Object.hasOwn(input, key));
  // A new name goes where the contract says, else where the name that it replaces was.
  const guess = sent && (lost(sent) || !lost(asked)) ? "body" : "query";
  const placeOf = (key: string): string => {
    if (sent && Object.hasOwn(sent, key)) return "body";
    if (Object.hasOwn(asked, key)) return "query";
    if (Object.hasOwn(inPath, key) || route.includes(`{${key}}`)) return "path";
    return sent ? (params.find((param) => param.name === key)?.in ?? guess) : "query";
  };

  const query = new URLSearchParams(parts.query);
  for (const key of Object.keys(asked)) if (!Object.hasOwn(input, key)) query.delete(key);
  for (const [key, value] of Object.entries(input)) {
    if (placeOf(key) !== "query" || canonicalJson(value) === canonicalJson(asked[key])) continue;
    query.delete(key);
    for (const item of [value].flat()) query.append(key, written(item));
  }
  const inBody = Object.entries(input).filter(([key]) => placeOf(key) === "body");
  const isWhole = inBody.length === Object.keys(input).length;
  const body = !sent ? parts.body : isWhole ? { ...input } : Object.fromEntries(inBody);
  return { method, path, query, body };
}
