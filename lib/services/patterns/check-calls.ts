import { z } from "zod";
import { sql } from "../../db/sql.ts";
import { KINDS } from "../../diagnose/mistake.ts";
import type { StoredCall } from "../calls/rows.ts";
import { callSchema } from "../calls/schema.ts";
import { loadHandlings } from "../decisions/handling.ts";
import { fingerprintId, patternIdOf } from "../diagnosis/assign-patterns.ts";
import { findingsOf } from "../diagnosis/findings.ts";
import { loadKnowledge } from "../diagnosis/knowledge.ts";
import { redactParts } from "../imports/redact-parts.ts";
import { verb } from "../verb.ts";
import { invocationText } from "./summarise.ts";

/** Later than any stored call, and the id of none. */
const UNSTORED = 2 ** 31 - 1;

const newPatternSchema = z.object({
  id: z.string(),
  tool: z.string(),
  kind: z.enum(KINDS),
  token: z.string().nullable(),
  count: z.number(),
  example: z.string(),
});

export type NewPattern = z.output<typeof newPatternSchema>;

export const checkCalls = verb({
  summary:
    "Diagnose calls as an import would, and name the patterns that the catalog lacks; it stores nothing",
  needs: "read",
  input: z.object({ calls: z.array(callSchema).max(10_000) }),
  output: z.object({ calls: z.number(), mistaken: z.number(), newPatterns: z.array(newPatternSchema) }),
  async run({ db }, input) {
    const [part] = await redactParts(db, [
      { source: "", name: "", calls: input.calls, schemas: [], end: null },
    ]);
    const calls = (part?.calls ?? []).map((call) => ({
      ...call,
      rowId: UNSTORED,
      sessionId: call.session,
      expired: false,
    }));
    const sessions = new Map<string, StoredCall[]>();
    for (const call of calls) if (!sessions.get(call.session)?.push(call)) sessions.set(call.session, [call]);
    const [knowledge, handlings] = [await loadKnowledge(db), await loadHandlings(db, calls)];
    const findings = [...sessions].map(([id, own]) => findingsOf(id, own, knowledge, handlings));
    const mistakes = findings
      .flatMap((session) => session.mistakes)
      .map(({ detail }) => ({
        detail,
        print: fingerprintId(detail.fingerprint),
        id: patternIdOf(detail.fingerprint),
      }));

    const rows = await db.rows<{ id: string }>(sql`
      WITH listed AS (SELECT id FROM patterns WHERE count > 0 OR written OR reviewed_at IS NOT NULL)
      SELECT id FROM listed WHERE id = ANY(${mistakes.map(({ id }) => id)})
      UNION SELECT id FROM fingerprints
      WHERE id = ANY(${mistakes.map(({ print }) => print)}) AND pattern_id IN (SELECT id FROM listed)`);
    const known = new Set(rows.map(({ id }) => id));
    const found = new Map<string, NewPattern>();
    for (const { id, print, detail } of mistakes) {
      if (known.has(id) || known.has(print)) continue;
      const { kind, token, fingerprint, invocation } = detail;
      const first = found.get(id) ?? {
        id,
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
