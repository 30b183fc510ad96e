import { toCsv } from "../exports/csv.ts";
import type { Context } from "../services/context.ts";
import { auditList } from "./audit-list.ts";
import { catalogList } from "./catalog-list.ts";
import { failureList } from "./failure-list.ts";
import { featureRequests } from "./feature-requests.ts";
import { importList } from "./import-list.ts";
import type { ListInput } from "./list.ts";
import { releaseList } from "./release-list.ts";
import { ruleList } from "./rule-list.ts";
import { sessionList } from "./session-list.ts";
import { skippedList } from "./skipped-list.ts";
import { toolList } from "./tool-list.ts";
import { verboseCommands } from "./verbose-commands.ts";

type CsvList = (context: Context, input: ListInput) => Promise<string>;

function csv<Row>(
  list: (context: Context, input: ListInput) => Promise<{ rows: Row[] }>,
  columns: (keyof Row & string)[],
): CsvList {
  return async (context, input) =>
    toCsv(columns, (await list(context, input)).rows as Parameters<typeof toCsv>[1]);
}

/** The lists that `/csv/NAME` exports, with their columns. */
export const CSV_LISTS: Record<string, CsvList> = {
  patterns: csv(catalogList, [
    "id",
    "tool",
    "command",
    "kind",
    "param",
    "token",
    "replacement",
    "category",
    "status",
    "layer",
    "count",
    "sessions",
    "retries",
    "tokens",
    "durationMs",
    "estimated",
    "firstSeen",
    "lastSeen",
    "wrong",
    "fix",
    "wasted",
  ]),
  failures: csv(failureList, ["id", "tool", "signature", "count", "sessions", "lastSeen", "tokens"]),
  tools: csv(toolList, [
    "name",
    "calls",
    "mistaken",
    "rate",
    "patterns",
    "retries",
    "rules",
    "contractVersion",
  ]),
  "feature-requests": csv(featureRequests, [
    "id",
    "tool",
    "command",
    "param",
    "token",
    "sessions",
    "count",
    "retries",
    "wrong",
  ]),
  verbose: csv(verboseCommands, ["tool", "command", "calls", "tokens", "perCall", "share"]),
  sessions: csv(sessionList, [
    "name",
    "harness",
    "model",
    "project",
    "startedAt",
    "durationMs",
    "calls",
    "mistakes",
    "mistaken",
  ]),
  imports: csv(importList, [
    "id",
    "label",
    "author",
    "status",
    "startedAt",
    "files",
    "calls",
    "newCalls",
    "mistakes",
    "skipped",
  ]),
  rules: csv(ruleList, [
    "id",
    "tool",
    "type",
    "summary",
    "status",
    "recommended",
    "revision",
    "mistakes",
    "handled",
    "hits",
    "working",
    "changed",
    "tokensSaved",
    "author",
  ]),
  releases: csv(releaseList, [
    "number",
    "createdAt",
    "author",
    "note",
    "rollbackOf",
    "rules",
    "added",
    "changed",
    "removed",
  ]),
  audit: csv(auditList, ["id", "time", "actor", "action", "subject", "detail"]),
  skipped: csv(skippedList, ["file", "line", "reason"]),
};
