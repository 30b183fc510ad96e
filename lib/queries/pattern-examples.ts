import { abridge } from "../abridge.ts";
import type { Db } from "../db/db.ts";
import { sql } from "../db/sql.ts";
import type { StoredMistake } from "../services/diagnosis/stored-mistake.ts";
import { invocationText } from "../services/patterns/summarise.ts";
import { query } from "./query.ts";

/** One mistake, as text. */
export interface Example {
  callId: number;
  sessionId: string;
  wrong: string;
  right: string | null;
  token: string | null;
  error: string;
  /** `error` is the tool's own text, and not Sancho's. */
  printed: boolean;
  silent: boolean;
}

export interface ExampleRow {
  callId: number;
  sessionId: string;
  detail: StoredMistake;
  /** The fix's shell lines. */
  fixLines: string[] | null;
}

const CANDIDATES = 6;
const LONGEST = 4000;

export const clip = (text: string): string => abridge(text, LONGEST);

export function exampleOf({ callId, sessionId, detail, fixLines }: ExampleRow): Example {
  const { kind, line, invocation, fix, token, error, silent, printed = !silent } = detail;
  // Broken quoting shows only in the lines as written.
  const written = kind === "escaping" ? line : null;
  const right = fix && ((written && fixLines?.join("\n")) || invocationText(fix.invocation));
  const wrong = clip(written || invocationText(invocation));
  return {
    callId,
    sessionId,
    wrong,
    right: right && clip(right),
    token,
    error: clip(error),
    printed,
    silent,
  };
}

/** For each pattern its clearest recent mistake: a short one, whose fix is the usual fix. */
export async function loadExamples(db: Db, ids: string[]): Promise<Map<string, Example>> {
  const rows = await db.rows<ExampleRow & { id: string; replacement: string | null }>(sql`
    SELECT p.id, p.replacement, m.call_id AS "callId", m.session_id AS "sessionId", m.detail, c.commands AS "fixLines"
    FROM patterns p CROSS JOIN LATERAL (
      SELECT call_id, session_id, fix_call_id, detail FROM mistakes WHERE pattern_id = p.id AND detail IS NOT NULL
        AND (fix_call_id IS NOT NULL OR p.fix IS NULL) ORDER BY time DESC, call_id DESC LIMIT ${CANDIDATES}) m
    LEFT JOIN calls c ON c.id = m.fix_call_id WHERE p.id = ANY(${ids})`);
  const ranked = rows.map((row) => {
    const { fix } = row.detail;
    const example = exampleOf(row);
    const showsToken = example.wrong.includes(example.token ?? "");
    const rank = (fix ? Number(fix.replacement !== row.replacement) : 2) + (showsToken ? 0 : 0.5);
    return { id: row.id, example, rank, size: example.wrong.length + (example.right?.length ?? 0) };
  });
  // The last entry for a key is the one that a Map keeps.
  ranked.sort((a, b) => b.rank - a.rank || b.size - a.size);
  return new Map(ranked.map(({ id, example }) => [id, example]));
}

export const patternExample = query(
  async (db, id: string): Promise<Example | null> => (await loadExamples(db, [id])).get(id) ?? null,
);
