import type { Call } from "../calls/call.ts";
import type { Invocation } from "../calls/invocation.ts";
import { entriesOf } from "./json/paths.ts";
import { messageLines } from "./json/unwrap.ts";
import type { OrdinaryFailure } from "./mistake.ts";
import { plainLines, shorten } from "./text.ts";

const MAX_SIGNATURE = 140;
const NOISE =
  /^(Exit code:? \d+|Command exited with code|Error:?$|Traceback|Wall time|Output:$|Chunk ID|Process exited|> |\$ |at |File ")|^\W*$/;
/** From the most telling kind of line to the least. */
const TELLING = [
  /^(?:[\w.]*(?:Error|Exception)\b.*: |(?:error|fatal|panic)\b[^:]{0,20}: )\S/i,
  /\berror\b[^:]{0,20}: |:\d+:\d+: |no such file|not found|permission denied/i,
  /\b(?:error|fail(?:ed|ure)?|cannot|can't|could not|unable|denied|refused|timed out)\b/i,
];

/** Masks what varies, the caller's own values too. Other names stay, since an invented function is told by its name. */
function masked(line: string, given: unknown[]): string {
  const values = given.filter((value): value is string => typeof value === "string" && value.length > 2);
  return values
    .slice(0, 40)
    .reduce(
      (text, value) =>
        text.replaceAll(` ${value}:`, " <value>:").replaceAll(` ${value} not `, " <value> not "),
      line.slice(0, 400),
    )
    .replace(/(['"`])([^'"`]+)\1/g, (quoted, _, text) => (given.includes(text) ? "<value>" : quoted))
    .replace(/\b\w+:\/\/[^\s'"`)]+/g, "<url>")
    .replace(/[^\s'"`()[\]=,]+/g, (word) => {
      const colon = word.endsWith(":") ? ":" : "";
      if (/[/\\].|\w\.(?:[cm]?[jt]sx?|py|go|rs|rb|java|json|md|txt|ya?ml|toml|sh|[ch]|cpp|csv)\b/.test(word))
        return `<path>${colon}`;
      if (/^(?:TS|E|CS)\d{3,4}\b/.test(word)) return word;
      if (/^[\W\d]*\d[\W\d]*[a-z]{0,2}\W?$/.test(word)) return `<n>${colon}`;
      return /\d.*\d|REDACTED|^(?=.*\d)[A-Z\d]{5,}/.test(word) ? `<id>${colon}` : word;
    })
    .replace(/(['"])[^'"]{40,}\1/g, "<text>")
    .replace(/\s+/g, " ")
    .slice(0, MAX_SIGNATURE)
    .replace(/[\ud800-\udbff]$/, "")
    .trim();
}

export function ordinaryFailure(call: Call, main: Invocation): OrdinaryFailure {
  const all = "argv" in main ? plainLines(call.output) : messageLines(call.output);
  const lines = all.map((line) => line.trim()).filter((line) => !NOISE.test(line));
  const telling =
    "argv" in main
      ? TELLING.flatMap((kind) => lines.find((line) => kind.test(line.slice(0, 300))) ?? [])
      : lines;
  const given = "argv" in main ? main.argv : entriesOf(main.input).map(({ value }) => value);
  const status = call.exitCode === null ? "failed" : `exit code ${call.exitCode}`;
  // One line alone is the reason; of many with no sign of an error, none is.
  const line = telling[0] ?? (lines.length <= 2 ? lines[0] : undefined);
  return {
    tool: main.tool,
    signature: line ? masked(line, given) : status,
    error: shorten(line ?? lines.at(-1) ?? status),
  };
}
