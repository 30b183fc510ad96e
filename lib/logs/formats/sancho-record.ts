import { z } from "zod";
import { CALL_STATUSES, type CallStatus } from "../../calls/call.ts";
import { type Json, type JsonObject, parseJson } from "../../calls/json.ts";
import { SanchoError } from "../../errors.ts";
import { shellLineOf } from "../tools.ts";
import { timeOf } from "../values.ts";

const TEXT = { error: "must be text" };
const label = z.union([z.string(), z.number()], TEXT).nullish();
const anyJson = z.custom<Json>().optional();

/** One call in Sancho's own format. Unknown fields are ignored. */
const ownCallSchema = z
  .object({
    session: label,
    id: label,
    time: z
      .union([z.string(), z.number()], { error: "must be a date" })
      .refine((value) => timeOf(value) !== null, "must be a date, such as 2026-03-02T10:00:00Z")
      .nullish(),
    command: z.union([z.string(), z.array(z.string())], TEXT).nullish(),
    server: label,
    tool: label,
    input: anyJson,
    output: anyJson,
    exitCode: z.int({ error: "must be a whole number" }).nullish(),
    isError: z.boolean({ error: "must be true or false" }).nullish(),
    status: z.enum(CALL_STATUSES).nullish().catch(null),
    durationMs: z.number({ error: "must be a number" }).nullish(),
    release: z.int({ error: "must be a whole number" }).nullish(),
    model: label,
    project: label,
    harness: label,
    agent: label,
  })
  .refine(
    (call) => shellLineOf(call.command) !== null || Boolean(call.tool),
    'needs a "command" or a "tool"',
  );

export type OwnCall = z.infer<typeof ownCallSchema>;

const COLUMNS = new Map(Object.keys(ownCallSchema.shape).map((name) => [name.toLowerCase(), name]))
  .set("sessionid", "session")
  .set("returncode", "exitCode")
  .set("exitstatus", "exitCode")
  .set("timestamp", "time");

/** The field that a header means, however it is spelled: `Exit Code`, `exit_code`. */
export function columnOf(name: string): string | null {
  return name.length > 40 ? null : (COLUMNS.get(name.toLowerCase().replace(/[\s_()-]/g, "")) ?? null);
}

const TRUE = /^(?:true|t|yes|y|1|wahr|vrai|verdadero)$/i;
const FALSE = /^(?:false|f|no|n|0|falsch|faux|falso)$/i;
const BLANK = /^(?:|null|none|nan|n\/a|-)$/i;
const THOUSANDS = /^\d{1,3}(?:[,\s']\d{3})+(?:\.\d+)?$/;
const DAY_FIRST = /^(\d\d?)([./-])(\d\d?)\2(\d{4}|\d\d)\b(.*)$/;
const TWO_NUMBERS = /^[1-9]\d{0,2}[.,]\d{3}$/;
const STATUS_WORDS: [RegExp, CallStatus][] = [
  [/^(?:ok|success(?:ful)?|succeeded|completed?|done|passed)$/i, "ok"],
  [/^(?:fail(?:ed|ure)?|error(?:ed)?)$/i, "failed"],
  [/^cancell?ed$/i, "cancelled"],
  [/^unknown$/i, "unknown"],
];
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);

function numberIn(text: string): Json {
  if (TWO_NUMBERS.test(text)) return text;
  const number = Number(THOUSANDS.test(text) ? text.replace(/[,\s']/g, "") : text.replace(",", "."));
  return Number.isFinite(number) ? number : text;
}

/** Dates as spreadsheets save them: a count of days, or in the local order. They name no zone, so are UTC. */
function timeIn(text: string): Json {
  if (/^\d{5}(?:[.,]\d+)?$/.test(text))
    return SPREADSHEET_EPOCH + Math.round(Number(text.replace(",", ".")) * 86_400) * 1000;
  const [, first, separator, second, year, clock] = DAY_FIRST.exec(text) ?? [];
  if (!first) return /^\d{4}[/-]\d\d?[/-]\d\d? [\d:.]+(?: [AP]M)?$/i.test(text) ? `${text} UTC` : text;
  const dayFirst = separator !== "/" || Number(first) > 12;
  return `${dayFirst ? `${second}/${first}` : `${first}/${second}`}/${year}${clock} UTC`;
}

/** Spreadsheets and hand-written files give numbers, truth values and JSON as text. */
function typed(column: string, value: Json): Json {
  if (column === "isError" && (value === 0 || value === 1)) return value === 1;
  if (typeof value !== "string" || column === "output") return value;
  const text = value.trim();
  if (column === "input") return parseJson(text) ?? value;
  if (!["exitCode", "durationMs", "release", "isError", "time"].includes(column)) return text || null;
  if (BLANK.test(text)) return null;
  if (column === "isError") return TRUE.test(text) || (FALSE.test(text) ? false : text);
  return column === "time" ? timeIn(text) : numberIn(text);
}

/** Whether a date reads as two different days: 03/02/2026. */
function isAmbiguousDate(value: Json | undefined): boolean {
  const [, first, separator, second] = DAY_FIRST.exec(typeof value === "string" ? value.trim() : "") ?? [];
  return (
    separator === "/" && Number(first) !== Number(second) && Math.max(Number(first), Number(second)) <= 12
  );
}

/** Why a detail that reads two ways is left out of its call. */
function doubtOf(column: string, value: Json): string | null {
  if (column === "time" && isAmbiguousDate(value))
    return `The date ${value} could be day first or month first, so the call was read as undated: write it as YYYY-MM-DD.`;
  if (column !== "durationMs" || typeof value !== "string" || !TWO_NUMBERS.test(value.trim())) return null;
  return `"durationMs" is ${value.trim()}, which could be thousands or a fraction, so the call was read without it: write a whole number with no separator.`;
}

/** An output alone means success, but not beside an outcome that says something else, such as `n/a`. */
function withOutcome(call: OwnCall, cells: JsonObject): OwnCall {
  const decided = call.status ?? call.exitCode ?? call.isError ?? null;
  if (decided !== null || (call.output ?? null) === null) return call;
  const status = STATUS_WORDS.find(([words]) => words.test(`${cells.status}`.trim()))?.[1];
  if (status) return { ...call, status };
  const column = ["exitCode", "isError", "status"].find(
    (name) => !/^\s*(?:null)?\s*$/i.test(`${cells[name] ?? ""}`),
  );
  if (!column) return call;
  const advice = 'give the outcome, or a "status" of unknown';
  const cell = JSON.stringify(cells[column]).slice(0, 40);
  throw new SanchoError(
    "invalid",
    `"${column}" is ${cell}, which does not say whether the call failed: ${advice}.`,
  );
}

/** `doubts` name the cells that were left out. */
export function parseOwnCall(record: JsonObject): { own: OwnCall; doubts: string[] } {
  const cells: JsonObject = {};
  const fields: JsonObject = {};
  const doubts: string[] = [];
  for (const [name, value] of Object.entries(record)) {
    const column = columnOf(name);
    if (!column || (column !== name && column in record)) continue;
    const doubt = doubtOf(column, value);
    cells[column] = value;
    if (doubt) doubts.push(doubt);
    else fields[column] = typed(column, value);
  }
  const parsed = ownCallSchema.safeParse(fields);
  if (parsed.success) return { own: withOutcome(parsed.data, cells), doubts };
  const [issue] = parsed.error.issues;
  const subject = issue?.path[0] ? `"${String(issue.path[0])}"` : "A call";
  throw new SanchoError("invalid", `${subject} ${issue?.message}.`);
}
