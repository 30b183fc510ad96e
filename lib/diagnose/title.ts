import { abridge } from "../abridge.ts";
import { parseJson } from "../calls/json.ts";
import { programIs } from "../lexicon/programs.ts";
import { WHOLE_SHELL } from "../runtime/rule.ts";
import { maskIndices, typeOf } from "./json/paths.ts";
import type { Kind, Mistake } from "./mistake.ts";
import { sqlNoun } from "./sql.ts";

export interface PatternName {
  tool: string;
  kind: Kind;
  command: string;
  param: string | null;
  token: string | null;
  replacement: string | null;
  /** The fingerprint's detail; null for a pattern that no stored mistake shows. */
  detail: string | null;
  /** What the error or the contract said of its latest mistake. */
  told?: Partial<Pick<Mistake, "expected" | "suggestion" | "allowed">> | null;
  /** An example of the call. */
  wrong?: string;
}

/** Plain words, or a name from the logs with its part in the mistake. */
export type TitlePart = string | { name: string; role: "place" | "wrong" | "right" };

const LONGEST = 48;
const MOST_CHOICES = 3;

export const shorten = (text: string): string => abridge(text, LONGEST);

/** What these refuse is a matter of the project's scripts, and not of the program. */
const SCRIPT_RUN = /^(run|run-script|test|start)$/;

const place = (name: string): TitlePart => ({ name, role: "place" });
const wrong = (name: string): TitlePart => ({ name: shorten(name), role: "wrong" });
const right = (name: string): TitlePart => ({ name: shorten(name), role: "right" });

const TYPES = new Map([
  ["string", "text"],
  ["number", "a number"],
  ["integer", "a whole number"],
  ["boolean", "true or false"],
  ["null", "null"],
  ["array", "a list"],
  ["list", "a list"],
  ["object", "an object"],
]);

/** What readers call a harness and a server that the log does not name. */
const UNNAMED = new Map([
  ["agent", "the agent"],
  ["mcp", "the MCP server"],
]);

function subjectOf({ tool, command, wrong: call }: PatternName): TitlePart[] {
  // A shell line starts with its program, which may really be called so.
  const owner = call && !call.startsWith(`${tool} `) && UNNAMED.get(tool);
  if (owner) return command ? [`${owner}'s tool `, place(command)] : [owner];
  return [place(command && command !== tool ? `${tool} ${command}` : tool)];
}

/** In place of the type that was given: the one that was asked for, or else the one that worked. */
function typeWanted({ kind, detail, told, replacement, wrong: call }: PatternName): TitlePart | null {
  const given = kind === "wrong_type" && TYPES.get(detail ?? "");
  if (!given) return null;
  const worked = replacement && call?.endsWith("}") ? parseJson(replacement) : undefined;
  const type = told?.expected ?? (worked === undefined || detail !== "string" ? null : typeOf(worked));
  const wanted = type && (TYPES.get(type.toLowerCase()) ?? right(type));
  return wanted && wanted !== given ? wanted : null;
}

/** By the cause that diagnosis names; `@` stands for the command. */
const CAUSES = new Map([
  ["backticks", "The shell runs the text between backticks in an argument of @"],
  ["leading =", "zsh reads an unquoted argument of @ that starts with = as a program's name"],
  ["leading dash", "@ reads text that starts with a dash as a flag"],
  ["unbalanced quote", "A quote is never closed in a line that runs @"],
  ["parentheses", "The shell reads unquoted parentheses as syntax in a line that runs @"],
  ["substitution", "The shell cannot expand a $ or ! in a line that runs @"],
  ["here-document", "A here-document is never ended in a line that runs @"],
  ["syntax", "The shell cannot parse a line that runs @"],
  ["nested quotes", "The shell strips the inner quotes from code given to @"],
  ["split message", "Quotes inside a message split it into several arguments of @"],
  ["regular expression", "@ is given a regular expression that it cannot read"],
  ["sed script", "@ is given a script that it cannot parse"],
  ["awk program", "@ is given a program that it cannot parse"],
  ["perl program", "@ is given a program that it cannot parse"],
  ["jq quoting", "@ is given a jq filter with broken quoting"],
  ["jq syntax", "@ is given a jq filter that does not compile"],
  ["JSON", "@ is given JSON that does not parse"],
  ["GraphQL syntax", "@ is given GraphQL that does not parse"],
  ["inline code", "@ is given inline code with broken quotes or escapes"],
  ["inline code syntax", "@ is given inline code with a syntax error"],
  ["script syntax", "@ is given a script with a syntax error"],
  ["quoted URL", "@ is given a URL with quotes around it"],
]);

function aboutCause({ tool, kind, token, detail }: PatternName, where: TitlePart[]): TitlePart[] {
  const [before, after] = CAUSES.get(detail ?? "")?.split("@") ?? [];
  if (before !== undefined) return [before, ...where, after ?? ""];
  const glob = /^unquoted (.)$/.exec(detail ?? "")?.[1];
  if (glob) return ["The shell reads an unquoted ", wrong(glob), " for ", ...where, " as a file pattern"];
  if (kind === "escaping")
    return ["Wrong quoting garbles ", token ? wrong(token) : "text", " for ", ...where];
  if (token && detail === "duplicate key") return [...where, " is given ", wrong(token), " twice"];
  if (token && detail?.startsWith("read-only variable")) {
    // A line of assignments alone is filed under its first word.
    const runs = tool === token ? [] : [" that runs ", ...where];
    return ["A line", ...runs, " sets the shell's read-only variable ", wrong(token)];
  }
  if (token) return [...where, " refuses the way that ", wrong(token), " is used"];
  return detail
    ? [...where, " fails with ", wrong(detail)]
    : [...where, " refuses the call as it is written"];
}

function aboutValue(pattern: PatternName, where: TitlePart[]): TitlePart[] {
  const { kind, param, token, detail } = pattern;
  const name = param?.startsWith("#") ? "" : (param ?? "");
  const type = kind === "wrong_type" ? TYPES.get(detail ?? "") : undefined;
  // A mistake of type in JSON input has the key as its token.
  const isKey = token !== null && maskIndices(token) === name;
  const value = kind === "wrong_type" && detail && !type ? detail : isKey ? null : token;
  const target = name ? wrong(name) : param ? `argument ${param.slice(1)}` : "an argument";
  const wanted = typeWanted(pattern);
  if (wanted) return [...where, " needs ", wanted, " for ", target, `, not ${type}`];
  if (type && (name || !value)) return [...where, ` does not take ${type} for `, target];
  if (!value)
    return [...where, ` is given ${kind === "wrong_type" ? "the wrong type" : "a wrong value"} for `, target];
  if (name.startsWith("-")) return [...where, " does not take ", place(name), " ", wrong(value)];
  return [...where, " does not take ", wrong(value), ...(name ? [" for ", place(name)] : [])];
}

/** The token is the program's own name, and no word after it as in `npm npm install`. */
export const isAbsentProgram = ({ kind, tool, command, token, wrong: call }: PatternName): boolean =>
  kind === "unknown_command" && !command && token === tool && !`${call} `.startsWith(`${tool} ${tool} `);

function fault(pattern: PatternName): TitlePart[] {
  const { tool, command, kind, param, token, detail } = pattern;
  const where = subjectOf(pattern);
  const name = token || param;
  const lacks = (noun: string, lacked = name): TitlePart[] =>
    lacked
      ? [...where, ` has no ${noun} `, wrong(lacked)]
      : [...where, ` is given a ${noun} that it does not have`];
  const noun = sqlNoun(detail);
  if (noun && token)
    return ["SQL given to ", ...where, ` names a ${noun} that the database does not find: `, wrong(token)];
  if (tool === WHOLE_SHELL && detail) return ["PowerShell cannot parse a POSIX shell's ", wrong(detail)];
  const runsScript = programIs(tool, "scriptRunner") && SCRIPT_RUN.test(`${command || token}`);
  switch (kind) {
    case "unknown_flag":
      return runsScript
        ? ["A script that ", ...where, " starts", ...lacks("flag").slice(where.length)]
        : lacks("flag");
    case "unknown_param":
      if (token && /\/graphql$/i.test(command))
        return ["The GraphQL schema of ", place(tool), " has no ", wrong(token), " where it is used"];
      if (tool === "curl" && name)
        return ["A server that ", ...where, " calls has no parameter ", wrong(maskIndices(name))];
      return [
        ...lacks("parameter", name && maskIndices(name)),
        ...(token && param && param !== token ? [" in ", place(param)] : []),
      ];
    case "unknown_tool":
      return lacks("tool");
    case "unknown_command":
      return isAbsentProgram(pattern)
        ? ["The shell cannot find the program ", wrong(tool)]
        : lacks(runsScript ? "script" : "command");
    case "invalid_value":
    case "wrong_type":
      return aboutValue(pattern, where);
    case "missing_required": {
      const missing = param && !param.startsWith("#") ? param : token;
      if (!missing || missing === "argument") return [...where, " is called without a required argument"];
      return [
        ...where,
        detail === "no value" ? " needs a value after " : " is called without ",
        wrong(missing),
      ];
    }
    case "unexpected_argument":
      return [...where, " is given an argument too many", ...(token ? [", such as ", wrong(token)] : [])];
    case "escaping":
    case "other":
      return aboutCause(pattern, where);
  }
}

/** What fixes wrote in place of the wrong thing, which need not mean the same; or else what the tool offers. */
function cure(pattern: PatternName): TitlePart[] {
  const { kind, command, token, detail, replacement, told } = pattern;
  if (kind === "unexpected_argument" || typeWanted(pattern)) return [];
  // Such a pattern holds many values, and its commonest fix may answer another than its commonest token.
  const isMixed =
    kind === "invalid_value" && detail !== null && detail.toLowerCase() !== token?.toLowerCase();
  // The same words can work later, as in a newer build of the program.
  const isOther = (name: string): boolean => !isMixed && name !== token && name !== `${command} ${token}`;
  if (replacement && isOther(replacement))
    return ["; a retry used ", right(kind === "unknown_param" ? maskIndices(replacement) : replacement)];
  if (told?.suggestion && isOther(told.suggestion)) return ["; it suggests ", right(told.suggestion)];
  const choices = (kind === "invalid_value" && told?.allowed) || [];
  if (choices.length > MOST_CHOICES) return [];
  return choices.flatMap((choice, at) => [
    at === 0 ? "; it takes " : at === choices.length - 1 ? " or " : ", ",
    right(choice),
  ]);
}

/** One sentence that names the wrong thing, and the right one if it is known. */
export function titleParts(pattern: PatternName): TitlePart[] {
  return [...fault(pattern), ...cure(pattern)]
    .filter(Boolean)
    .map((part, at) => (at === 0 && typeof part === "string" ? part.replace(/^the /, "The ") : part));
}

export const patternTitle = (pattern: PatternName): string =>
  titleParts(pattern)
    .map((part) => (typeof part === "string" ? part : part.role === "place" ? part.name : `\`${part.name}\``))
    .join("");
