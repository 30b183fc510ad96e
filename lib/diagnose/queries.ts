import type { Invocation } from "../calls/invocation.ts";
import { leafOf } from "../dotted-name.ts";
import type { Finding } from "./finding.ts";
import { entriesOf } from "./json/paths.ts";

// SQL and GraphQL, where they travel as one string among a call's arguments.

const SQL =
  /(?:^|[;"'=(])\s*(?:explain\s+)?(?:select\s[^;]{0,4000}?(?:\bfrom\s|\()|insert\s+(?:or \w+ )?into\s|update\s+\S+\s+(?:\w+\s+)?set\s|delete\s+from\s|alter\s+table\s|create\s+(?:unique\s+)?(?:index|view)\s)/im;

export const isGraphql = (text: string): boolean =>
  /^\s*(\{\s*\w|(query|mutation|subscription|fragment)\b[^{]*\{)/.test(text);

export const isSql = (text: string): boolean => SQL.test(text);

export function textsOf(invocation: Invocation): string[] {
  if ("argv" in invocation) return [...invocation.argv.slice(1), invocation.stdin ?? ""];
  return entriesOf(invocation.input).flatMap(({ value }) => (typeof value === "string" ? value : []));
}

/** Names and marks. A text in single quotes is one, since no name stands inside it. */
const tokensOf = (query: string): string[] => query.match(/'[^'\s]*'|[\p{L}\d_]+|[^\s"`]/gu) ?? [];

/** The name as a query spells it; databases print it in their own letter case. */
export const spellingIn = (query: string, name: string): string | undefined =>
  tokensOf(query).find((token) => token.toLowerCase() === name.toLowerCase());

type Named = Pick<Finding, "kind" | "token" | "invocation">;

/** The query in which a mistake's unknown name stands. Undefined for any other mistake. */
export function queryAtFault({ kind, token, invocation }: Named): string | undefined {
  if (kind !== "unknown_param" || token === null) return undefined;
  const name = leafOf(token);
  const isKey =
    "input" in invocation && entriesOf(invocation.input).some(({ keys }) => keys.join(".") === token);
  return isKey ? undefined : queriesOf(invocation).find((query) => tokensOf(query).includes(name));
}

const queriesOf = (invocation: Invocation): string[] =>
  textsOf(invocation).filter((text) => isSql(text) || isGraphql(text));

/** The later call's query that is most like this one, and the share of their names that they have in common. */
export function likestQuery(query: string, later: Invocation): { query: string; score: number } | undefined {
  const namesIn = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\d_]+/gu));
  const before = namesIn(query);
  return queriesOf(later)
    .map((other) => {
      const after = [...namesIn(other)];
      return {
        query: other,
        score: (2 * after.filter((name) => before.has(name)).length) / (before.size + after.length),
      };
    })
    .sort((a, b) => b.score - a.score)[0];
}

/** The one new name that stands in the fix between the same neighbours as the wrong one did. */
export function renamedIn(query: string, token: string, fix: Invocation): string | undefined {
  const [before, after] = [tokensOf(query), tokensOf(likestQuery(query, fix)?.query ?? "")];
  const at = before.indexOf(leafOf(token));
  const same = (a = ";", b = ";"): boolean => a.toLowerCase() === b.toLowerCase();
  const count = (tokens: string[], name: string): number =>
    tokens.filter((other) => same(other, name)).length;
  const names = after.filter(
    (name, place) =>
      /^[\p{L}_]/u.test(name) &&
      count(after, name) > count(before, name) &&
      same(after[place - 1], before[at - 1]) &&
      (same(after[place + 1], before[at + 1]) ||
        (same(after[place + 1], "as") && same(after[place + 2], before[at]))),
  );
  return new Set(names).size === 1 ? names[0] : undefined;
}
