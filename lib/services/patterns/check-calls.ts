import { z } from "zod";
import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { KINDS } from "../../diagnose/mistake.ts";
import { createRedactor } from "../../logs/redact.ts";
import { redactCalls } from "../../logs/redact-call.ts";
import { groupBy } from "../../memo.ts";
import { callSchema } from "../calls/schema.ts";
import { loadHandlings } from "../decisions/handling.ts";
import { fingerprintId, patternIdOf } from "../diagnosis/assign-patterns.ts";
import { findingsOf } from "../diagnosis/findings.ts";
import { loadKnowledge } from "../diagnosis/knowledge.ts";
import { readSettings } from "../settings/settings.ts";
import { verb } from "../verb.ts";
import { invocationText } from "./summarise.ts";

/** Later than any stored call, and the id of none. */
const UNSTORED = 2 ** 31 - 1;

const newPatternSchema = z.object({
  id: z.string(),
  reason: z
    .enum(["absent", "new", "regressed"])
    .describe("Absent from the catalog, new in Layer 2, or regressed"),
  tool: z.string(),
  kind: z.enum(KINDS),
  token: z.string().nullable(),
  count: z.number(),
  example: z.string(),
});

export type NewPattern = z.output<typeof newPatternSchema>;

interface Standing {
  id: string;
  reason: NewPattern["reason"] | null;
}

/**
 * The catalog's patterns, by id and by fingerprint. Being listed is not enough to pass, since a CI job's own
 * decisions arrive before its gate runs; Layer 1 is the backlog that the team began with.
 */
async function loadStandings(db: Db, keys: { id: string; print: string }[]): Promise<Map<string, Standing>> {
  const rows = await db.rows<Standing & { key: string }>(sql`
    SELECT asked.key, p.id,
      CASE WHEN p.status = 'regressed' OR (p.status = 'new' AND p.layer = 2) THEN p.status END AS reason
    FROM (SELECT id AS key, id FROM patterns WHERE id = ANY(${keys.map(({ id }) => id)})
      UNION SELECT id, pattern_id FROM fingerprints WHERE id = ANY(${keys.map(({ print }) => print)})) asked
    JOIN patterns origin USING (id) JOIN patterns p ON p.id = coalesce(origin.merged_into_id, origin.id)
    WHERE p.count > 0 OR p.written OR p.reviewed_at IS NOT NULL`);
  return new Map(rows.map(({ key, ...standing }) => [key, standing]));
}

export const checkCalls = verb({
  summary:
    "Diagnose calls as an import would, and name the patterns that the catalog lacks, are new in Layer 2 or have regressed; it stores nothing",
  needs: "read",
  input: z.object({ calls: z.array(callSchema).max(10_000) }),
  output: z.object({ calls: z.number(), mistaken: z.number(), newPatterns: z.array(newPatternSchema) }),
  async run({ db }, input) {
    const redactor = createRedactor((await readSettings(db)).redactTerms);
    const calls = redactCalls(input.calls, redactor).map((call) => ({
      ...call,
      rowId: UNSTORED,
      sessionId: call.session,
      expired: false,
    }));
    const sessions = groupBy(calls, ({ session }) => session);
    const [knowledge, handlings] = [await loadKnowledge(db), await loadHandlings(db, calls)];
    const findings = [...sessions].flatMap(
      ([id, own]) => findingsOf({ id, head: null }, own, knowledge, handlings) ?? [],
    );
    const mistakes = findings
      .flatMap((session) => session.mistakes)
      .map(({ detail }) => ({
        detail,
        print: fingerprintId(detail.fingerprint),
        id: patternIdOf(detail.fingerprint),
      }));

    const standings = await loadStandings(db, mistakes);
    const found = new Map<string, NewPattern>();
    for (const { id: ownId, print, detail } of mistakes) {
      const { id, reason } = standings.get(print) ?? standings.get(ownId) ?? { id: ownId, reason: "absent" };
      if (reason === null) continue;
      const { kind, token, fingerprint, invocation } = detail;
      const first = found.get(id) ?? {
        id,
        reason,
        tool: fingerprint.tool,
        kind,
        token,
        count: 0,
        example: invocationText(invocation),
      };
      found.set(id, { ...first, count: first.count + 1 });
    }
    const mistaken = findings
      .flatMap((session) => session.usage)
      .reduce((sum, usage) => sum + usage.mistaken, 0);
    return { calls: calls.length, mistaken, newPatterns: [...found.values()] };
  },
});
