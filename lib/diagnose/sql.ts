import type { Call } from "../calls/call.ts";
import type { Invocation } from "../calls/invocation.ts";
import type { Finding } from "./finding.ts";
import { messageLines } from "./json/unwrap.ts";
import { printedSuggestion } from "./lists.ts";
import { onlyAssists, showsRecords } from "./programs.ts";
import { isSql, spellingIn, textsOf } from "./queries.ts";

/** A name, less its quotes and whatever qualifies it. */
const NAME = '[\'"]?(?:[\\w$]+"?\\."?)*(\\w+)[\'"]?';

/** SQLite, Postgres, MySQL and MariaDB, DuckDB; then SQL Server, BigQuery and Snowflake. */
const SENTENCES = Object.entries({
  column: [
    "no such column: @",
    "has no column named @",
    "column @(?: of relation \\S+)? does not exist",
    "unknown column @(?= in )",
    "referenced (?:update )?column @ not found",
    "does not have a column (?:named|with name) @",
    "invalid column name @",
    "unrecognized name: @",
    "invalid identifier @",
  ],
  table: [
    "no such table: @",
    "relation @ does not exist",
    "table @ doesn't exist",
    "table with name @ does not exist",
    "invalid object name @",
  ],
  function: ["no such function: @", "function (?:with name )?@(?:\\([^)]*\\))? does not exist"],
}).flatMap(([noun, sentences]) =>
  sentences.map((sentence) => ({
    noun,
    pattern: new RegExp(
      sentence.replace("@", () => NAME),
      "i",
    ),
  })),
);

/** Postgres's hint, which follows its quotation of the query. */
const MEANT = /meant to reference the column "([^"]+)"/;

export const SQL_ERRORS = SENTENCES.map(({ pattern }) => pattern);

/** `column`, `table` or `function`, from the fingerprint's detail of a name that SQL invented. */
export const sqlNoun = (detail: string | null): string | undefined => /^SQL (\w+) /.exec(detail ?? "")?.[1];

const MAX_READ = 4000;
/** An output this short may be an error with no mark. */
const BARE = 200;

const NAMED = /column|table|relation|function|name:|identifier|object name/i;

const runsSql = (each: Invocation): boolean =>
  !("argv" in each) || !(onlyAssists(each) || (showsRecords(each) && !each.argv.includes("exec")));

/** The columns, tables and functions that a call's SQL names and the database lacks. */
export function sqlFindings(call: Call, invocations: Invocation[]): Finding[] {
  const [output, failed] = [call.output.slice(0, MAX_READ), call.status === "failed"];
  if (!failed && output.length > BARE && !/error/i.test(output)) return [];
  if (!NAMED.test(output)) return [];
  const queries = invocations
    .filter(runsSql)
    .flatMap((invocation) =>
      textsOf(invocation).flatMap((text) => (isSql(text) ? { invocation, text } : [])),
    );
  const lines = queries.length > 0 ? messageLines(output) : [];
  return lines.flatMap((line, index) =>
    SENTENCES.flatMap(({ noun, pattern }): Finding[] => {
      const [error = "", name = ""] = pattern.exec(line) ?? [];
      // A row of a query that worked may quote an error.
      const isOwn =
        failed || /^(?:[\w.:/<> ]{0,60}?(?:error|failed)\b[^|]*)?$/i.test(line.slice(0, line.indexOf(error)));
      // A request comes after the program that makes it.
      const query = name && isOwn ? queries.findLast(({ text }) => spellingIn(text, name)) : undefined;
      if (!query) return [];
      const cause = `SQL ${noun} ${name.toLowerCase()}`;
      const token = spellingIn(query.text, name) ?? name;
      const suggestion =
        MEANT.exec(lines.slice(index, index + 4).join("\n"))?.[1] ??
        (printedSuggestion(lines, index)?.replace(/^to$/, "") || undefined);
      return [{ kind: "unknown_param", token, cause, invocation: query.invocation, error, suggestion }];
    }).slice(0, 1),
  );
}
