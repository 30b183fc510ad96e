import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { DISTINCT_CALLS } from "./supplied.ts";

const ABANDONED = "It was interrupted. What it had read is kept; import the same files again to finish.";

/** Ends the imports whose calls are all diagnosed: those whose reading ended before `caughtUpTo`. */
export async function closeImports(db: Db, caughtUpTo: Date): Promise<void> {
  await db.run(sql`
    UPDATE imports SET status = 'diagnosing', error = ${ABANDONED}
    WHERE status = 'reading' AND active_at < now() - interval '10 minutes'`);
  // Live calls close their import again and again, and counting reads all that it holds.
  await db.run(sql`
    UPDATE imports i SET status = CASE WHEN error IS NULL THEN 'done' ELSE 'failed' END, finished_at = now(),
      calls = CASE WHEN repeats THEN ${DISTINCT_CALLS} ELSE calls END, repeats = false
    WHERE status = 'diagnosing' AND active_at < ${caughtUpTo}`);
}
