import { invocationsOf } from "../../calls/invocation.ts";
import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { type Observed, readUse, type Use } from "../../redesign/use.ts";
import type { RuntimeCall } from "../../runtime/decision.ts";
import { wordsOf } from "../decisions/own-call.ts";
import { loadEvidence } from "../rules/evidence.ts";
import { loadDirectory, type ToolRef } from "../tools/directory.ts";

interface Row {
  call: string;
  rewritten: string | null;
  count: number;
  unmeasured: number;
  sessions: string[];
}

/** A tool's evidence, with what only its runtimes' decisions tell of the calls that worked. */
export async function loadObserved(db: Db, tool: ToolRef): Promise<Observed> {
  const [evidence, directory] = [await loadEvidence(db, tool), await loadDirectory(db)];
  const rows = await db.rows<Row>(sql`
    SELECT d.call::text AS call, nullif(d.rewritten::text, 'null') AS rewritten, count(*) AS count,
      count(*) FILTER (WHERE NOT d.joined AND c.output_size = 0) AS unmeasured, array_agg(DISTINCT c.session_id) AS sessions
    FROM session_tools t JOIN calls c ON c.session_id = t.session_id JOIN decisions d ON d.call_id = c.id
    WHERE t.tool_id = ${tool.id} AND c.status = 'ok' AND d.call IS NOT NULL AND (d.outcome = 'rewrite' OR NOT d.joined)
    GROUP BY 1, 2`);
  const usesIn = (call: string): Use[] =>
    invocationsOf({ ...wordsOf(JSON.parse(call) as RuntimeCall), harness: "" })
      .filter((invocation) => directory(invocation.tool).id === tool.id)
      .map((invocation) => readUse(invocation, evidence));
  const handled = rows.flatMap(({ call, rewritten, ...tally }) => {
    const written = usesIn(call);
    return (rewritten ? usesIn(rewritten) : written).map((ran, at) => {
      const guess = JSON.stringify(written[at]) === JSON.stringify(ran) ? undefined : written[at];
      return { ran, guess, ...tally };
    });
  });
  return { ...evidence, handled };
}
