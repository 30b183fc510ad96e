import { type ASTNode, getLocation, parse, print, Source, visit } from "graphql/language/index.js";
import { printedSuggestion } from "../lists.ts";
import { shorten } from "../text.ts";
import { sayingsIn, unquote, wordings } from "../wording.ts";
import type { Fault } from "./ground.ts";

/** graphql-js and its ports, graphql-ruby (GitHub, GitLab, Shopify) and Hasura. */
export const GRAPHQL_WORDINGS = wordings({
  syntax: [
    "syntax error",
    "parse error on",
    "expected [A-Z_, ]+, actual:",
    "expected one of [A-Z_, ]+, actual",
  ],
  unknown_name: [
    "cannot query field {name}",
    "unknown (?:argument|type|directive) {name}",
    "field {name} (?:doesn't exist on|not found in) type",
    "field \\S+ doesn't accept argument {name}",
  ],
  unknown_input: ["field {name} is not defined by type", "InputObject \\S+ doesn't accept argument {name}"],
  missing_argument: [
    "field \\S+ argument {name} of type \\S+ is required",
    "field \\S+ is missing required arguments: {name}",
    "variable {name} of (?:required|non-null) type",
    "field {name} of type \\S+ must have a selection",
    "field must have selections \\(field {name}",
  ],
  missing_input: ["field {name} of required type", "argument {name} on InputObject \\S+ is required"],
  bad_value: [
    "value {value} does not exist in",
    "enum \\S+ cannot represent {*}value: {value}",
    "argument {name} on {*}has an invalid value \\((?<value>[A-Za-z_]\\w*)\\)",
  ],
  wrong_type: [
    "{type} cannot represent {*}value: {value}",
    "expected (?:value of )?type {type}(?:, found {value}| to be an object)",
    "expected non-nullable type {type}",
    "argument {name} on {*}has an invalid value",
    "variable \\S+ of type \\S+ used in position expecting type {type}",
  ],
});

/** The path, from its argument, of the input that starts at a place or is written as `text`. */
function inputPath(query: string, place: string | undefined, text: string | undefined): string[] {
  const source = new Source(query);
  const open: string[] = [];
  let found: string[] | undefined;
  const named = (node: ASTNode, key: unknown): string | undefined =>
    node.kind === "Argument" || node.kind === "ObjectField"
      ? node.name.value
      : typeof key === "number" && open.length > 0
        ? `${key}`
        : undefined;
  try {
    visit(parse(source), {
      enter(node, key) {
        const name = named(node, key);
        if (name !== undefined) open.push(name);
        if (found || open.length === 0 || !node.loc) return;
        const { line, column } = getLocation(source, node.loc.start);
        if (
          place
            ? place === `${line}:${column}`
            : name === text || (/Value$/.test(node.kind) && unquote(print(node)) === text)
        )
          found = [...open];
      },
      leave(node, key) {
        if (named(node, key) !== undefined) open.pop();
      },
    });
  } catch {
    return [];
  }
  return found ?? [];
}

/** What one GraphQL error says about the query and variables that were sent. */
export function graphqlFaults(line: string, query: string, variables: string): Fault[] {
  const [, message = line, place] = /^(.*) \[(\d+:\d+)\]$/.exec(line) ?? [];
  const sentence = message.replace(/^(?:gh|GraphQL(?: error)?|Error): /i, "");
  const variable = /^Variable "\$(\w+)" got invalid value (.*?)(?: at "([^"]+)")?; (.*)$/.exec(sentence);
  const error = shorten(message);
  const suggestion = printedSuggestion([message], 0);
  for (const { says, ...holes } of sayingsIn(GRAPHQL_WORDINGS, variable?.[4] ?? sentence)) {
    if (says === "syntax") {
      const quoting = /character|string|quote|escape|UNKNOWN_CHAR/i.test(sentence);
      return [{ kind: quoting ? "escaping" : "other", token: null, cause: "GraphQL syntax", error }];
    }
    const name = holes.name?.replace(/^.*[.$]/, "");
    const value = holes.value ?? (variable?.[2] && unquote(variable[2]));
    const subject = says.startsWith("missing") ? "" : (name ?? value ?? "");
    if (!`${query} ${variables}`.includes(subject)) return [];
    if (says === "unknown_name") return [{ kind: "unknown_param", token: name ?? null, error, suggestion }];
    if (says === "missing_argument") return [{ kind: "missing_required", token: name ?? null, error }];
    const argument = variable && new RegExp(`\\b(\\w+)\\s*:\\s*\\$${variable[1]}\\b`).exec(query)?.[1];
    const keys = variable
      ? (variable[3] ?? variable[1] ?? "")
          .split(/[.[\]]+/)
          .filter(Boolean)
          .map((key, at) => (at === 0 ? (argument ?? key) : key))
      : inputPath(query, place, name ?? value);
    const within = (keys.at(-1) === name || name === undefined ? keys : [...keys, name]).join(".");
    if (says === "unknown_input") return [{ kind: "unknown_param", token: within, error, suggestion }];
    if (says === "missing_input") return [{ kind: "missing_required", token: within, error }];
    const param = within || undefined;
    if (says === "bad_value")
      return [{ kind: "invalid_value", token: value ?? null, param, value, error, suggestion }];
    return [{ kind: "wrong_type", token: param ?? value ?? null, param, value, expected: holes.type, error }];
  }
  return [];
}
