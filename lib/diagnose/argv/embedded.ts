import type { ArgvInvocation } from "../../calls/invocation.ts";
import { parseJson } from "../../calls/json.ts";
import { programIs } from "../../lexicon/programs.ts";
import type { Finding } from "../finding.ts";
import { isInterpreter } from "../programs.ts";
import { excerpt } from "../text.ts";
import type { Run } from "./parsers.ts";

/** A small language that travels inside an argument, and how its reader refuses it. */
interface Language {
  cause: string;
  error: RegExp;
  writes: (invocation: ArgvInvocation, run: Run) => boolean;
  /** A slip of grammar rather than of quoting. */
  kind?: "other";
}

export const BROKEN_REGEX =
  /regex parse error|unmatched (?:\[|\(|\)|\\[{(])|(?:parentheses|brackets|braces)(?: \(.{1,5}\))? not balanced|invalid (?:regular expression|regex|preceding regular|range end|back ?reference|content of|character (?:class|range)|repetition)|trailing backslash|repetition-operator operand|empty \(sub\)expression|is not allowed in a regex|error parsing (?:regexp?|glob)|missing closing parenthesis|in subpattern name|lookbehind assertion|nothing to repeat|RE error/i;

export const BROKEN_JSON =
  /in JSON at position|is not valid JSON|JSONDecodeError|Unexpected end of JSON|(?:invalid|malformed|problems parsing|(?:failed|unable) to parse|could not parse|error parsing) JSON|JSON parse error|JSON decode error|invalid character '.{1,4}' (?:looking for|after|in )|parse error: .{0,80} at line \d+, column|key must be a string at line|: line \d+ column \d+ \(char \d+\)/i;

const runs =
  (tools: RegExp) =>
  (invocation: ArgvInvocation): boolean =>
    tools.test(invocation.tool);
const usesJq = ({ tool, argv }: ArgvInvocation): boolean =>
  /^(go)?jq$/.test(tool) || argv.includes("--jq") || (tool === "gh" && argv.includes("-q"));

const inlineCode = ({ tool, argv }: ArgvInvocation, { lines }: Run): boolean =>
  /^(python[\d.]*|node|ruby|bun)$/.test(tool) &&
  argv.some((word) => /^(-[a-z]{0,3}[cep]|--eval)$/.test(word)) &&
  lines.some((line) => /^\s*File "<string>", line \d+$|^\[eval\]:\d|^-e:\d/.test(line));

/** `"print("hi")"`: the inner quote closes the outer one, so the program gets the word bare. */
const NESTED_QUOTES = /^(?:"(?:[^"\\]|\\.)*"|'[^']*')\w/s;

function losesQuotes({ argv }: ArgvInvocation, { text }: Run): boolean {
  return argv.slice(1).some((word) => {
    if (word.length < 4 || text.includes(word)) return false;
    const opening = /^[^"'\\$`]{2,20}?[([=]/.exec(word)?.[0];
    const at = opening === undefined ? -1 : text.indexOf(opening);
    return at > 0 && NESTED_QUOTES.test(text.slice(at - 1));
  });
}

function holdsBrokenJson(invocation: ArgvInvocation): boolean {
  const { argv, expanding } = invocation;
  return argv.some((word, at) => {
    const filter = usesJq(invocation) && !/^--argjson$/.test(argv[at - 2] ?? "");
    const text = word.replace(/^--?[\w-]+=/, "");
    const variable = expanding.includes(at) && /[$`]/.test(word);
    return (
      at > 0 &&
      !filter &&
      !variable &&
      /^\s*(\{.*:|\[\s*[{"'\\])/s.test(text) &&
      parseJson(text) === undefined
    );
  });
}

const LANGUAGES: Language[] = [
  ...["grep", "rg", "sed", "awk", "find"].map((tool) => ({
    cause: "regular expression",
    error: new RegExp(
      `^(?:Exit code \\d+ )?(?:\\S*/)?[a-z]?${tool}: .{0,120}?(?:${BROKEN_REGEX.source})`,
      "i",
    ),
    writes: runs(new RegExp(`^[a-z]?${tool}$`)),
  })),
  {
    cause: "regular expression",
    error: new RegExp(
      `^(?:(?:fatal|error|\\[fd error\\]): .{0,120}?(?:${BROKEN_REGEX.source})|regex parse error)`,
      "i",
    ),
    writes: (each, { lines }) =>
      /^(git|rg|fd|fdfind|ag)$/.test(each.tool) ||
      // Rust's regex crate prints the pattern, whichever program uses it.
      each.argv.some((word) => /[[(*+?\\{]/.test(word) && lines.includes(`    ${word}`)),
  },
  {
    cause: "sed script",
    error: /^(?:\S*\/)?g?sed: (?:-e expression #\d+, char|\d+: ")/,
    writes: runs(/^g?sed$/),
  },
  {
    cause: "awk program",
    error:
      /^[gm]?awk: .{0,200}(?:syntax error|unterminated|runaway string|backslash not last|non-terminated|missing [)}] near|\^ unexpected newline)/,
    writes: runs(/awk$/),
  },
  {
    cause: "perl program",
    error:
      /(?:in regex;|^syntax error|not terminated|found where operator|string terminator).{0,300} at -e line|^syntax error at -e line/,
    writes: runs(/^perl$/),
  },
  { cause: "jq quoting", error: /^jq: error: .{0,80}(?:INVALID_CHARACTER|Invalid escape)/, writes: usesJq },
  {
    cause: "nested quotes",
    error:
      /^(?:(?:Syntax|Name|Reference)Error: (?!.*JSON)|jq: error: (?:syntax error|\S+\/0 is not defined))/,
    writes: (each, run) => (usesJq(each) || isInterpreter(each)) && losesQuotes(each, run),
  },
  {
    cause: "jq syntax",
    error: /^(?:jq: error: syntax error|failed to parse jq expression|jq: error: \S+\/\d is not defined)/,
    writes: usesJq,
    kind: "other",
  },
  {
    cause: "split message",
    error: /^error: pathspec '[^']* /,
    writes: ({ tool, argv }) =>
      tool === "git" && argv.includes("commit") && argv.some((word) => /^-a?m$/.test(word)),
  },
  { cause: "JSON", error: BROKEN_JSON, writes: holdsBrokenJson },
  {
    cause: "inline code",
    error:
      /^(?:-e:\d+: |SyntaxError: ).{0,40}?(?:unterminated|EOL while|line continuation|Invalid or unexpected token|backslash|unicode ?escape|f-string|missing \) after)/i,
    writes: inlineCode,
  },
  { cause: "inline code syntax", error: /^SyntaxError: (?!.*JSON)/, writes: inlineCode, kind: "other" },
];

export const EMBEDDED_ERRORS = LANGUAGES.map(({ error }) => error);

/** Regular expressions, filters, JSON and code that did not survive the way into their program. */
export function embeddedFindings(run: Run, index: number): Finding[] {
  const line = run.lines[index] ?? "";
  for (const { cause, error, writes, kind = "escaping" } of LANGUAGES) {
    // A lone program that succeeded has understood its argument, though a server may have refused its JSON.
    if (!run.failed && run.invocations.length === 1 && cause !== "JSON") continue;
    const invocation = error.test(line) && run.invocations.find((each) => writes(each, run));
    if (!invocation) continue;
    // What `echo` writes into a pipe is refused by the program that reads it.
    const piped = programIs(invocation.tool, "echoes") && run.text.includes("|");
    const reader = piped ? run.invocations[run.invocations.indexOf(invocation) + 1] : undefined;
    return [{ kind, token: null, cause, invocation: reader ?? invocation, error: excerpt(run.lines, index) }];
  }
  return [];
}
