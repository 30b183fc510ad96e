import { z } from "zod";
import type { Json } from "../../calls/json.ts";
import { keyedMarksIn } from "../../calls/placeholders.ts";
import type { Database, Db } from "../../db/db.ts";
import { eraseDeadRows } from "../../db/housekeeping.ts";
import { sql } from "../../db/sql.ts";
import { createRedactor, type Redactor } from "../../logs/redact.ts";
import { marksOfCall, redactCalls, textsIn, textsOf, withoutEchoes } from "../../logs/redact-call.ts";
import { secretsMarkedAs } from "../../logs/secrets/marked.ts";
import { groupBy, perValue } from "../../memo.ts";
import { loadCalls, type StoredCall } from "../calls/rows.ts";
import { replaceUsage, type Usage } from "../diagnosis/usage.ts";
import { readSettings } from "../settings/settings.ts";
import { verb } from "../verb.ts";
import { cleanJson } from "./columns.ts";
import { keepMarks } from "./echoes.ts";
import { redactLabels } from "./labels.ts";
import { redactQuotes } from "./quotes.ts";
import { rewriteCalls } from "./rewrite.ts";
import { isRedactionDue, markForRedaction } from "./stale.ts";

const CALLS_PER_STEP = 2000;
const ROWS_PER_STEP = 500;

/** A stage does a step's worth of work after the id `from`, and gives the last id that it did, if more may follow. */
type Stage = (db: Db, redactor: Redactor, from: string) => Promise<string | undefined>;

/** A secret that was redacted where it was named is known only by its mark, and may still stand where it was echoed. */
function redactWhole(stored: StoredCall[], redactor: Redactor): StoredCall[] {
  const calls = redactCalls(stored, redactor);
  const nameOf = new Map(stored.map(({ sessionId, session }) => [sessionId, session]));
  const of = (id: string): Redactor => redactor.of(nameOf.get(id) ?? "");
  for (const [id, own] of groupBy(calls, ({ sessionId }) => sessionId)) {
    const marks = new Set(own.flatMap(marksOfCall));
    for (const secret of marks.size > 0 ? secretsMarkedAs(marks, own.flatMap(textsOf)) : [])
      of(id).known?.add(secret);
  }
  return calls.map((call) => withoutEchoes(call, of(call.sessionId)));
}

const stepFrom = (id: string) =>
  ({ where: { id: { gt: id } }, orderBy: { id: "asc" }, take: ROWS_PER_STEP }) as const;

const redactSessions: Stage = async (db, redactor, from) => {
  const next = await db.prisma.session.findMany({
    ...stepFrom(from),
    select: { id: true, name: true, callCount: true, expiredUsage: true },
  });
  let count = 0;
  const sessions = next.filter(({ callCount }) => {
    count += callCount;
    return count - callCount < CALLS_PER_STEP;
  });
  const stored = await loadCalls(db, sql`c.session_id = ANY(${sessions.map(({ id }) => id)})`);
  stored.sort((a, b) => a.rowId - b.rowId);
  const calls = await rewriteCalls(db, redactor, stored, (some) => redactWhole(some, redactor));
  await keepMarks(
    db,
    calls.flatMap((call) =>
      marksOfCall(call).map((mark) => ({ sessionId: call.sessionId, mark, source: "" })),
    ),
  );
  for (const { id, name, expiredUsage } of sessions) {
    const expired = expiredUsage as unknown as Usage[];
    const usage = expired.map((entry) => ({
      ...(cleanJson(entry as unknown as Json, (text) => redactor.label(text)) as unknown as Usage),
      toolId: entry.toolId,
    }));
    if (redactor.id(name) === name && JSON.stringify(usage) === JSON.stringify(expired)) continue;
    await replaceUsage(db, expired, usage);
    await db.prisma.session.updateMany({
      where: { id },
      data: { name: redactor.id(name), expiredUsage: usage },
    });
  }
  return sessions.at(-1)?.id;
};

const redactDecisions: Stage = async (db, redactor, from) => {
  const rows = await db.prisma.decision.findMany({
    ...stepFrom(from),
    select: { id: true, call: true, rewritten: true, steps: true },
  });
  for (const { id, ...was } of rows) {
    const redact = redactor.of(`decision ${id}`);
    const texts = (): Json[] => [
      redact.json(was.call as Json),
      redact.json(was.rewritten as Json),
      (was.steps as { note: string }[]).map((step) => ({ ...step, note: redact.text(step.note) })),
    ];
    const first = textsIn(texts());
    for (const secret of secretsMarkedAs(new Set(first.flatMap(keyedMarksIn)), first))
      redact.known?.add(secret);
    const now = texts();
    if (JSON.stringify(now) === JSON.stringify([was.call, was.rewritten, was.steps])) continue;
    const [call, rewritten, steps] = now.map((json) => json ?? undefined);
    await db.prisma.decision.updateMany({ where: { id }, data: { call, rewritten, steps } });
  }
  return rows.at(-1)?.id;
};

const STAGES: Stage[] = [
  // First, so that a renamed tool is found when its calls are diagnosed again.
  async (db, redactor) =>
    void (await redactLabels(
      db,
      perValue((text: string) => redactor.label(text)),
    )),
  redactSessions,
  redactDecisions,
  async (db, redactor) => void (await redactQuotes(db, (text) => redactor.text(text))),
];

/** Does one step. Gives whether any is left, or null when no redaction is due. */
async function step(db: Db): Promise<boolean | null> {
  await db.lock("catalog");
  await db.lock("calls");
  const due = await db.prisma.redaction.findFirst();
  const stage = due && STAGES[due.stage];
  if (!stage) return due && false;
  const after = await stage(db, createRedactor((await readSettings(db)).redactTerms), due.after);
  await db.prisma.redaction.updateMany({
    data: after === undefined ? { stage: due.stage + 1, after: "" } : { after },
  });
  return true;
}

/** Redacts all that is stored again, if that is due. Gives whether `finishRedaction` must follow the diagnosis. */
export async function redactStored(db: Db, signal?: AbortSignal): Promise<boolean> {
  let more: boolean | null = (await isRedactionDue(db)) || null;
  while (more && !signal?.aborted) more = await db.transaction(step);
  return more === false;
}

/** Deletes what the new diagnosis has left behind, whose ids are digests of the old text. */
export async function finishRedaction(database: Db): Promise<void> {
  await database.transaction(async (db) => {
    await db.lock("catalog");
    await db.run(sql`DELETE FROM failure_groups g
      WHERE NOT promoted AND NOT EXISTS (SELECT FROM failures WHERE group_id = g.id)`);
    await db.run(sql`WITH unused AS (
        SELECT id FROM patterns p WHERE concat(command, param, token) LIKE '%REDACTED%'
          AND count = 0 AND NOT written AND reviewed_at IS NULL AND assignee IS NULL AND category_override IS NULL
          AND merged_into_id IS NULL AND id <> ALL(ARRAY(
            SELECT merged_into_id FROM patterns WHERE merged_into_id IS NOT NULL UNION SELECT pattern_id FROM comments
            UNION SELECT pattern_id FROM rule_patterns UNION SELECT pattern_id FROM advice))
          AND NOT EXISTS (SELECT FROM mistakes WHERE pattern_id = p.id)),
      prints AS (DELETE FROM fingerprints WHERE pattern_id IN (SELECT id FROM unused))
      DELETE FROM patterns WHERE id IN (SELECT id FROM unused)`);
  });
  if ((database as Database).kind === "embedded") await eraseDeadRows(database);
  await database.prisma.redaction.deleteMany({ where: { stage: STAGES.length } });
}

export const redactAgain = verb({
  summary: "Redact all that is stored again; `GET /status` shows when it is done",
  needs: "admin",
  input: z.object({}),
  output: z.object({}),
  async change({ db, audit }) {
    await markForRedaction(db);
    audit("settings.redact", "settings");
    return {};
  },
});
