import type { Json } from "../calls/json.ts";
import { cutMark } from "../calls/placeholders.ts";
import { JSON_REFUSALS, type RefusalFinder, SHELL_REFUSALS } from "../diagnose/refusal-line.ts";
import { SanchoError } from "../errors.ts";
import { LIMITS, TOO_DEEP } from "./limits.ts";
import type { Redactor } from "./redact.ts";

/** Characters kept of an output: all of one up to `whole`, else its ends and the errors between. */
interface Budget {
  whole: number;
  head: number;
  tail: number;
  errors: number;
  refusals: RefusalFinder[];
}

type Range = [start: number, end: number];

const BUDGETS = {
  help: { whole: 64_000, head: 56_000, tail: 4000, errors: 4000, refusals: [SHELL_REFUSALS] },
  failed: { whole: 8000, head: 3000, tail: 2000, errors: 6000, refusals: [SHELL_REFUSALS] },
  failedJson: {
    whole: 8000,
    head: 3000,
    tail: 2000,
    errors: 6000,
    refusals: [JSON_REFUSALS, SHELL_REFUSALS],
  },
  ok: { whole: 1200, head: 400, tail: 300, errors: 6000, refusals: [SHELL_REFUSALS] },
  /** A harness's own file tools: what they return is the user's files, and hides no error. */
  content: { whole: 300, head: 200, tail: 0, errors: 0, refusals: [] },
} satisfies Record<string, Budget>;
export type OutputKind = keyof typeof BUDGETS;

/** An error of any kind, for ordinary failures. Found by its colon, which is five times as fast as by its word. */
const ERROR =
  /:(?<=(?:error|Error|ERROR|fatal|FATAL|panic|Exception)(?:\[\w{1,8}\])?"?:)|: (?<=^(?:ba|z)?sh: )|: (?=can|bad|inv|unk|ill|mis|ext|unt|opt|-)(?<=^[a-z][\w.-]{1,20}: )/gm;
const BEFORE = 300;
/** After a refusal come the usage and the valid choices; after other errors, a line or two. */
const AFTER = { refusal: 4000, error: 400 };

/** Finishes the line that `index` is in, if it ends soon. */
function lineEnd(text: string, index: number): number {
  const found = text.slice(index, index + BEFORE).indexOf("\n");
  return Math.min(text.length, index + found + 1);
}

function lineStart(text: string, index: number): number {
  const from = Math.max(0, index - BEFORE);
  return from + text.slice(from, index).lastIndexOf("\n") + 1;
}

function nextError(text: string, from: number): number {
  ERROR.lastIndex = from;
  return ERROR.exec(text)?.index ?? -1;
}

function errorPassages(text: string, { errors, refusals }: Budget): Range[] {
  const passages: Range[] = [];
  let left = errors;
  function keep(next: RefusalFinder, after: number): void {
    let end = 0;
    while (left > 0) {
      const found = next(text, end);
      if (found < 0) return;
      const start = lineStart(text, Math.max(0, lineStart(text, found) - 1));
      end = lineEnd(text, found + after);
      passages.push([start, end]);
      left -= end - start;
      after = Math.max(300, after / 8);
    }
  }
  for (const finder of refusals) keep(finder, AFTER.refusal);
  keep(nextError, AFTER.error);
  return passages;
}

/** The parts of a text to keep, in order and apart. The last reaches the end, if only with nothing in it. */
function keptRanges(text: string, budget: Budget): Range[] {
  const { head, tail } = budget;
  const end: Range = [tail ? lineStart(text, text.length - tail) : text.length, text.length];
  let last: Range = [0, lineEnd(text, head)];
  const ranges = [last];
  for (const range of [...errorPassages(text, budget), end].sort((a, b) => a[0] - b[0])) {
    if (range[0] <= last[1] + BEFORE) last[1] = Math.max(last[1], range[1]);
    else {
      last = range;
      ranges.push(range);
    }
  }
  return ranges;
}

/** Redacts and trims. */
export function trimOutput(text: string, kind: OutputKind, redactor: Redactor): string {
  const budget = BUDGETS[kind];
  if (kind === "content" && text.length > budget.whole) return cutText(text, budget.head, redactor);
  if (text.length <= budget.whole) return redactor.text(text);
  const parts: string[] = [];
  let kept = 0;
  for (const [start, end] of keptRanges(text, budget)) {
    if (parts.length > 0) parts.push(`${text[kept - 1] === "\n" ? "" : "\n"}${cutMark(start - kept)}\n`);
    parts.push(redactor.part(text, start, end));
    kept = end;
  }
  // Joining copies, where a slice would keep the whole output alive.
  return parts.join("");
}

/** Redacts a text and keeps its beginning. */
export function cutText(text: string, length: number, redactor: Redactor): string {
  if (text.length <= length) return redactor.text(text);
  return [redactor.part(text, 0, length), cutMark(text.length - length)].join("");
}

const INPUT = { string: 2000, prose: 200, items: 500, total: 64_000 };
const PROSE_MEMBER = /^(?:prompt|(?:old|new)_?(?:str|string|text)|file_text)$/i;

/** Redacts JSON input and cuts its long strings and lists, keeping its structure and types. */
export function trimInput(input: Json, redactor: Redactor, operation: string | null = null): Json {
  let left = INPUT.total;
  function cut(value: Json, name: string, depth: number): Json {
    if (depth > LIMITS.nesting) throw new SanchoError("too_large", TOO_DEEP);
    if (typeof value === "string") {
      const length = left < 0 || PROSE_MEMBER.test(name) ? INPUT.prose : INPUT.string;
      left -= Math.min(length, value.length);
      return value.length > length ? cutText(value, length, redactor) : value;
    }
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) {
      const items = value.slice(0, INPUT.items).map((item) => cut(item, name, depth + 1));
      return value.length > INPUT.items ? [...items, cutMark(value.length - INPUT.items)] : items;
    }
    const members = Object.entries(value).slice(0, INPUT.items);
    return Object.fromEntries(
      members.map(([key, item]) => [key.slice(0, INPUT.string), cut(item, key, depth + 1)]),
    );
  }
  return redactor.input(cut(input, "", 0), operation);
}
