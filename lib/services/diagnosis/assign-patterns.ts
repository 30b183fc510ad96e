import type { Db } from "../../db/db.ts";
import { insertRows, sql } from "../../db/sql.ts";
import { fingerprintKey, patternKey } from "../../diagnose/fingerprint.ts";
import type { Fingerprint } from "../../diagnose/mistake.ts";
import { DIAGNOSIS_VERSION } from "../../diagnose/session.ts";
import { digest } from "../../digest.ts";
import type { FoundMistake } from "./findings.ts";

/** From the fingerprint alone, so that the same logs give the same ids in any order. */
export const patternIdOf = (fingerprint: Fingerprint): string => `p_${digest(patternKey(fingerprint), 12)}`;

export const fingerprintId = (fingerprint: Fingerprint): string => digest(fingerprintKey(fingerprint));

export interface FiledMistake extends FoundMistake {
  originId: string;
  patternId: string;
}

interface Earlier {
  callId: number;
  token: string | null;
  originId: string;
}

/** The mistakes of these calls, as last diagnosed, whose patterns people have worked on. */
function reviewedMistakes(db: Db, callIds: number[]): Promise<Earlier[]> {
  return db.rows(sql`
    SELECT m.call_id AS "callId", m.token, m.origin_id AS "originId"
    FROM mistakes m JOIN patterns p ON p.id = m.origin_id
    WHERE m.call_id = ANY(${callIds}) AND p.reviewed_at IS NOT NULL ORDER BY m.call_id, m.ordinal`);
}

/** Gives each unknown fingerprint a pattern: the reviewed one that its call was filed under before, else its own. */
async function fileFingerprints(
  db: Db,
  unknown: [string, FoundMistake][],
  all: FoundMistake[],
): Promise<void> {
  const earlier = await reviewedMistakes(
    db,
    unknown.map(([, mistake]) => mistake.call.rowId),
  );
  const filed = new Map<string, { patternId: string; mistake: FoundMistake }>();
  for (const [id, mistake] of unknown) {
    const before = earlier.filter((row) => row.callId === mistake.call.rowId);
    const sole = before.length === 1 && all.filter((other) => other.call === mistake.call).length === 1;
    const heir = sole ? before[0] : before.find((row) => row.token === mistake.detail.token);
    if (heir || !filed.has(id)) {
      filed.set(id, { patternId: heir?.originId ?? patternIdOf(mistake.detail.fingerprint), mistake });
    }
  }
  const patterns = insertRows("patterns", [...filed.values()], {
    id: ["text", (row) => row.patternId],
    tool_id: ["text", (row) => row.mistake.toolId],
    kind: ["text", (row) => row.mistake.detail.kind],
    category: ["text", (row) => row.mistake.detail.category],
  });
  await db.run(sql`${patterns} ON CONFLICT DO NOTHING`);
  await db.run(
    insertRows("fingerprints", [...filed], {
      id: ["text", ([id]) => id],
      version: ["int", () => DIAGNOSIS_VERSION],
      pattern_id: ["text", ([, row]) => row.patternId],
    }),
  );
}

/** Call it before the calls' earlier mistakes are deleted: they are how a review follows a changed fingerprint. */
export async function assignPatterns(db: Db, mistakes: FoundMistake[]): Promise<FiledMistake[]> {
  if (mistakes.length === 0) return [];
  const keyed = mistakes.map((mistake): [string, FoundMistake] => [
    fingerprintId(mistake.detail.fingerprint),
    mistake,
  ]);
  const lookUp = async () => {
    const rows = await db.rows<{ id: string; originId: string; patternId: string }>(sql`
      SELECT f.id, p.id AS "originId", coalesce(p.merged_into_id, p.id) AS "patternId"
      FROM fingerprints f JOIN patterns p ON p.id = f.pattern_id WHERE f.id = ANY(${keyed.map(([id]) => id)})`);
    return new Map(rows.map(({ id, ...pattern }) => [id, pattern]));
  };
  let known = await lookUp();
  const unknown = keyed.filter(([id]) => !known.has(id));
  if (unknown.length > 0) {
    await fileFingerprints(db, unknown, mistakes);
    known = await lookUp();
  }
  return keyed.flatMap(([id, mistake]) => {
    const pattern = known.get(id);
    return pattern ? [{ ...mistake, ...pattern }] : [];
  });
}
