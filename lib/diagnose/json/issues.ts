import { printedChoices, printedSuggestion } from "../lists.ts";
import { shorten } from "../text.ts";
import { sayingsIn, unquote } from "../wording.ts";
import { VALIDATOR_WORDINGS } from "./dialects/index.ts";
import type { Issue } from "./issue.ts";

const PATH = /^[\w$#/[][\w$#./[\]'"*-]*(?: -> \w+)*$/;
const NOT_A_PATH = /error|exception|fail|^-?\d+$|^(invalid|required|message|warning)$/i;
/** `Invalid arguments: url (Invalid url)` names no unknown key. */
const WITH_REASONS = /[Ii]nvalid (?:arg|param)\w*: ([\w.]+ \([A-Z].*)/;
const MAX_PREFIXES = 6;

/** The path that a validator prints above or beneath its sentence. */
function pathAround(lines: readonly string[], index: number): string | undefined {
  const below = /^\s*(?:→ at (\S+)|at (\[.*\]))/.exec(lines[index + 1] ?? "");
  if (below) return below[1] ?? below[2];
  if (/^Failed validating/.test(lines[index + 1] ?? "")) {
    return (
      lines
        .slice(index)
        .find((line) => line.startsWith("On instance"))
        ?.slice("On instance".length, -1) || undefined
    );
  }
  // Effect draws a tree, with a key on each branch.
  if (/^[\s│]*[└├]─/.test(lines[index] ?? "")) {
    const above = lines.slice(Math.max(0, index - 1), index).map((line) => /[└├]─ (\[.*\])$/.exec(line)?.[1]);
    return above[0];
  }
  const above = lines[index - 1] ?? "";
  return /^\s/.test(lines[index] ?? "") && PATH.test(above) ? above : undefined;
}

/** Each way to read one sentence, from the whole of it to what follows its last prefix. */
function readings(sentence: string, around: string | undefined): { text: string; path?: string }[] {
  const located = /^(.*?\S) (?:(?:- )?at (?:path )?|@ )`?([^\s`]+?)`?\.?$/.exec(sentence);
  const whole = (located?.[1] ?? sentence).replace(/^[\s│└├─✖×*•-]+/, "").replace(/\bSchemaError\(/, "");
  const path = located?.[2] ?? around;
  const all = [{ text: whole, path }];
  let from = 0;
  for (const { index } of [...whole.matchAll(/: |\. (?=[A-Z])/g)].slice(0, MAX_PREFIXES)) {
    const prefix = unquote(whole.slice(from, index).replace(/^(?:at path|field|parameter|path)\s+/i, ""));
    const named = PATH.test(prefix) && !NOT_A_PATH.test(prefix);
    from = index + 2;
    all.push({ text: whole.slice(from), path: path ?? (named ? prefix : undefined) });
  }
  return all;
}

function namesIn(rest: string): string[] {
  const list = rest.split(/\. |; |, (?:expected|did you)| \(|did you mean/i)[0] ?? "";
  const quoted = [...list.matchAll(/(['"`])([^'"`]+)\1/g)].map((match) => match[2] ?? "");
  return quoted.length > 0
    ? quoted
    : list.split(/, ?| and /).map((name) => unquote(name.trim().split(" ")[0] ?? ""));
}

/** For each sentence of a line, what it might mean: the likeliest reading first. */
export function issuesOnLine(lines: readonly string[], index: number): Issue[][][] {
  // superstruct puts the path first, and Python prints a dictionary of sentences by field.
  const line = (lines[index] ?? "")
    .replace(WITH_REASONS, (_, list: string) => list.replace(/([\w.]+) \((.*?)\)(?:, |$)/g, "$1: $2; "))
    .replace(/At path: (\S+) -- /, "$1: ")
    .replace(/(?:^\{|, )'(\w+)': \[['"](.*?)['"]\]\}?/g, "$1: $2; ");
  // Ajv joins its sentences with commas.
  const sentences = line
    .split(/; (?!permitted)|, (?=(?:data|body|params|querystring)\b\S* must)/)
    .slice(0, 20);
  return sentences.map((sentence) =>
    readings(sentence, pathAround(lines, index)).flatMap(({ text, path }) =>
      sayingsIn(VALIDATOR_WORDINGS, text).map(({ says, ...holes }) => {
        const own = sentences.length > 1 ? [sentence] : [sentence, ...lines.slice(index + 1, index + 60)];
        const lists = says === "bad_value" || says === "unknown_tool";
        const continues = /:$/.test(sentence) || /^\s*(valid|available|allowed|did you)/i.test(own[1] ?? "");
        const context = continues ? own : [sentence];
        const literal = /^input should be ('.*?)(?: \[type|$)|permitted: ('.*)/i.exec(text);
        const issue: Issue = {
          ...holes,
          path: path !== undefined && says !== "bad_value" && holes.name ? path : (path ?? holes.path),
          says,
          error: shorten(path && !line.includes(path) ? `${path}: ${line.trim()}` : line.trim()),
          allowed: lists
            ? printedChoices(literal ? [`one of ${literal[1] ?? literal[2]}`] : context, 0)
            : undefined,
          suggestion: printedSuggestion(context, 0),
        };
        if (holes.path && path && !path.endsWith(holes.path) && !holes.value) issue.path = holes.path;
        return holes.rest === undefined ? [issue] : namesIn(holes.rest).map((name) => ({ ...issue, name }));
      }),
    ),
  );
}
