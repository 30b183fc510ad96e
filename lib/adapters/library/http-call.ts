import { canonicalJson, isObject, type Json, type JsonObject } from "../../calls/json.ts";
import { findCommand } from "../../runtime/commands.ts";
import type { Contract } from "../../runtime/contract.ts";
import type { JsonCall } from "../../runtime/decision.ts";
import { contractOfServer } from "../bundle-tools.ts";
import { stringifyLike } from "../numbers.ts";
import type { ProxyContext } from "../proxy-context.ts";
import type { Ruling } from "../ruling.ts";
import type { GuardContext } from "./context.ts";

/** The parts of a request that rules can change. `body` is undefined unless it is JSON. */
export interface HttpParts {
  method: string;
  path: string;
  query: URLSearchParams;
  body: Json | undefined;
  /** What `parseExact` made the body of. */
  text?: string;
}

export const MAX_BODY_BYTES = 10 << 20;
export const TOO_LARGE = "The JSON body is larger than 10 MB.";
export const MAX_ERROR_BYTES = 64 << 10;

export const isJsonType = (type: string | null | undefined): boolean => /[/+]json\b/i.test(type ?? "");

/** Where hint and retry rules look. */
export const failureText = (status: number, retryAfter: string | null | undefined, body: string): string =>
  `HTTP ${status}${retryAfter ? `\nRetry-After: ${retryAfter}` : ""}\n${body}`;

function queryValues(query: URLSearchParams): JsonObject {
  const values = new Map<string, string[]>();
  for (const [key, value] of query) if (!values.get(key)?.push(value)) values.set(key, [value]);
  return Object.fromEntries([...values].map(([key, all]) => [key, all.length > 1 ? all : (all[0] ?? "")]));
}

/** `{id}` in a route, filled from the path that was asked for. */
function pathValues(route: string, path: string): JsonObject {
  const segments = path.split("/");
  const holes = route
    .slice(route.indexOf(" ") + 1)
    .split("/")
    .map((part) => /^\{(.+)\}$/.exec(part)?.[1]);
  return Object.fromEntries(holes.flatMap((name, at) => (name ? [[name, segments[at] ?? ""]] : [])));
}

function rebuild(
  parts: HttpParts,
  name: string,
  input: JsonObject,
  inPath: JsonObject,
  contract: Contract | undefined,
): HttpParts {
  const [method = parts.method, route = parts.path] = name.split(" ");
  const written = (value: Json | undefined): string =>
    typeof value === "string" ? value : stringifyLike(parts.text ?? "", value ?? null);
  const path = route.replace(/\{([^{}]+)\}/g, (_, key: string) =>
    String(inPath[key] ?? encodeURIComponent(written(input[key]))),
  );
  const params = (contract && findCommand(contract, name)?.params) ?? [];
  const asked = queryValues(parts.query);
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
  const body = sent
    ? Object.fromEntries(Object.entries(input).filter(([key]) => placeOf(key) === "body"))
    : parts.body;
  return { method, path, query, body };
}

interface Ruled {
  ruling: Ruling<JsonCall>;
  rewritten: HttpParts | null;
}

/** A request is a call whose input is its path parameters, query and JSON body in one object. */
export function ruleRequest(context: ProxyContext, tool: string, parts: HttpParts): Ruled;
export function ruleRequest(context: GuardContext, tool: string, parts: HttpParts): Ruled | null;
export function ruleRequest(context: GuardContext, tool: string, parts: HttpParts): Ruled | null {
  const name = `${parts.method} ${parts.path}`;
  const contract = contractOfServer(context.bundle(), tool, context.environment);
  const inPath = pathValues((contract && findCommand(contract, name)?.path) ?? "", parts.path);
  const input = { ...inPath, ...queryValues(parts.query), ...(isObject(parts.body) ? parts.body : {}) };
  const ruling = context.rule<JsonCall>({ tool: `${tool}/${name}`, input });
  if (!ruling) return null;
  const { decision } = ruling;
  if (decision.outcome !== "rewrite" || !isObject(decision.input)) return { ruling, rewritten: null };
  const renamed = decision.tool.slice(decision.tool.indexOf("/") + 1);
  return { ruling, rewritten: rebuild(parts, renamed, decision.input, inPath, contract) };
}

export const NOTE_HEADER = "Sancho-Note";

/** A header takes one line of ASCII. */
export const headerText = (remark: string): string =>
  remark
    .replaceAll("→", "->")
    .replace(/\s+/g, " ")
    .replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
    .slice(-2000);

/** A query's text. The pairs that were in `original` keep their spelling, such as `%20` or a bare key. */
export function searchOf(query: URLSearchParams, original: string): string {
  const spelled = new Map(original.split("&").map((pair) => [String(new URLSearchParams(pair)), pair]));
  const pairs = String(query)
    .split("&")
    .map((pair) => spelled.get(pair) ?? pair);
  return query.size > 0 ? `?${pairs.join("&")}` : "";
}
