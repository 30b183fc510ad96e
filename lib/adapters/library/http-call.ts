import { isObject, type Json } from "../../calls/json.ts";
import type { HttpParts as Parts } from "../../calls/requests/http.ts";
import type { JsonCall } from "../../runtime/decision.ts";
import { httpOperation, rebuild } from "../../runtime/http.ts";
import { contractOfServer } from "../bundle-tools.ts";
import { stringifyLike } from "../numbers.ts";
import type { ProxyContext } from "../proxy-context.ts";
import type { Ruling } from "../ruling.ts";
import type { GuardContext } from "./context.ts";

export interface HttpParts extends Parts {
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

interface Ruled {
  ruling: Ruling<JsonCall>;
  rewritten: HttpParts | null;
}

/** A request is a call whose input is its path parameters, query and JSON body in one object. */
export function ruleRequest(context: ProxyContext, tool: string, parts: HttpParts): Ruled;
export function ruleRequest(context: GuardContext, tool: string, parts: HttpParts): Ruled | null;
export function ruleRequest(context: GuardContext, tool: string, parts: HttpParts): Ruled | null {
  const contract = contractOfServer(context.bundle(), tool, context.environment);
  const { name, input } = httpOperation(parts, contract);
  const ruling = context.rule<JsonCall>({ tool: `${tool}/${name}`, input });
  if (!ruling) return null;
  const { decision } = ruling;
  if (decision.outcome !== "rewrite" || !isObject(decision.input)) return { ruling, rewritten: null };
  const renamed = decision.tool.slice(decision.tool.indexOf("/") + 1);
  const written = (value: Json): string =>
    typeof value === "string" ? value : stringifyLike(parts.text ?? "", value);
  return { ruling, rewritten: rebuild(parts, renamed, decision.input, contract, written) };
}

export const NOTE_HEADER = "Sancho-Note";

/** A header takes one line of ASCII. */
export const headerText = (remark: string): string =>
  remark
    .replace(/\s{2,}|[^ -~]/g, (unit) => {
      if (unit === "→") return "->";
      return unit.trim() ? `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}` : " ";
    })
    .slice(-2000);

/** A query's text. The pairs that were in `original` keep their spelling, such as `%20` or a bare key. */
export function searchOf(query: URLSearchParams, original: string): string {
  if (query.size === 0) return "";
  const spelled = new Map(original.split("&").map((pair) => [String(new URLSearchParams(pair)), pair]));
  const pairs = String(query)
    .split("&")
    .map((pair) => spelled.get(pair) ?? pair);
  return `?${pairs.join("&")}`;
}
