import { sql } from "../db/sql.ts";
import type { RuleBody } from "../runtime/rule.ts";
import { query } from "./query.ts";

export interface Revision {
  revision: number;
  body: RuleBody;
  author: string;
  createdAt: Date;
  /** The releases that hold it. */
  releases: number[];
}

/** The latest first. */
export const ruleRevisions = query(
  (db, id: string): Promise<Revision[]> =>
    db.rows(sql`
      SELECT revision, body, author, created_at AS "createdAt", ARRAY(
        SELECT release_number FROM release_rules WHERE rule_id = v.rule_id AND revision = v.revision ORDER BY 1) AS releases
      FROM rule_revisions v WHERE rule_id = ${id} ORDER BY revision DESC`),
);
