import type { Call } from "../../calls/call.ts";
import type { Db } from "../../db/db.ts";
import { type Columns, type Sql, sql } from "../../db/sql.ts";
import { digest } from "../../digest.ts";

export interface StoredCall extends Call {
  rowId: number;
  sessionId: string;
  expired: boolean;
}

export const sessionIdOf = (session: string): string => `s_${digest(session, 16)}`;

export const CALL_COLUMNS: Columns<Call & { sessionId: string }> = {
  key: ["text", (call) => call.key],
  log_id: ["text", (call) => call.id],
  session_id: ["text", (call) => call.sessionId],
  agent: ["text", (call) => call.agent],
  position: ["int", (call) => call.position],
  batch: ["text", (call) => call.batch],
  time: ["timestamptz", (call) => call.time],
  harness: ["text", (call) => call.harness],
  harness_version: ["text", (call) => call.harnessVersion],
  model: ["text", (call) => call.model],
  project: ["text", (call) => call.project],
  remote: ["text", (call) => call.remote ?? null],
  server: ["text", (call) => call.server],
  name: ["text", (call) => call.name],
  commands: ["json", (call) => call.commands],
  input: ["json", (call) => call.input],
  status: ["text", (call) => call.status],
  exit_code: ["float8", (call) => call.exitCode],
  output: ["text", (call) => call.output],
  output_size: ["float8", (call) => call.outputSize],
  output_cut: ["float8", (call) => call.outputCut],
  fields: ["json", (call) => call.fields ?? undefined],
  duration_ms: ["float8", (call) => call.durationMs],
  tokens: ["float8", (call) => call.tokens],
  release: ["int", (call) => call.release],
  decision: ["text", (call) => call.decision],
};

/** `where` sees the calls as `c`. */
export function loadCalls(db: Db, where: Sql): Promise<StoredCall[]> {
  return db.rows(sql`
    SELECT c.id AS "rowId", c.session_id AS "sessionId", c.expired, c.key, c.log_id AS id, s.name AS session,
      c.agent, c.position, c.batch, round(date_part('epoch', c.time) * 1000) AS time, c.harness,
      c.harness_version AS "harnessVersion", c.model, c.project, c.remote, c.server, c.name, c.commands, c.input, c.status,
      c.exit_code AS "exitCode", c.output, c.output_size AS "outputSize", c.duration_ms AS "durationMs", c.tokens,
      c.output_cut AS "outputCut", c.fields, c.release, c.decision
    FROM calls c JOIN sessions s ON s.id = c.session_id
    WHERE ${where}`);
}
