import { z } from "zod";
import { decisionRecordSchema } from "../../adapters/record-schema.ts";
import type { Json } from "../../calls/json.ts";
import { keyedMarksIn } from "../../calls/placeholders.ts";
import type { Db } from "../../db/db.ts";
import { given, insertRows, sql } from "../../db/sql.ts";
import { CallMaker } from "../../logs/draft.ts";
import { globalCallKey } from "../../logs/key.ts";
import { createRedactor, type Redactor } from "../../logs/redact.ts";
import { textsIn } from "../../logs/redact-call.ts";
import type { RuntimeCall } from "../../runtime/decision.ts";
import type { DecisionRecord } from "../../runtime/record.ts";
import type { Context } from "../context.ts";
import { storeLive } from "../imports/live.ts";
import { learnEchoes } from "../redaction/echoes.ts";
import { readCatalog } from "../settings/catalog.ts";
import { readSettings } from "../settings/settings.ts";
import { clip } from "../tools/directory.ts";
import { verb } from "../verb.ts";
import { actsOf, type Hit, releasedRules, saveHits } from "./hits.ts";
import { joinDecisions } from "./join.ts";
import { ownCall, sessionOf } from "./own-call.ts";

/** `known` is its release, unless that is another catalog's or was never published here. */
type Received = DecisionRecord & { known: number | null };

/** The runtime has redacted it, but knows nothing of this catalog's own terms, or of its session's other secrets. */
export function redacted(record: DecisionRecord, redactor: Redactor): DecisionRecord {
  const redact = redactor.of(redactor.id(sessionOf(record)));
  const call = (words: RuntimeCall): RuntimeCall =>
    redact.json(words as unknown as Json) as unknown as RuntimeCall;
  return {
    ...record,
    runtime: clip(redact.label(record.runtime)),
    project: record.project && redact.label(record.project),
    call: call(record.call),
    rewritten: record.rewritten && call(record.rewritten),
    steps: record.steps.map((step) => ({
      ...step,
      rule: step.rule && redact.text(step.rule),
      note: redact.text(step.note),
    })),
  };
}

async function withinSessions(db: Db, records: Received[], redactor: Redactor): Promise<Received[]> {
  const newcomers = records.map((record) => {
    const { call, rewritten, steps, message, result } = record;
    const texts = textsIn([call, rewritten, steps, message, result?.output]);
    const session = redactor.id(sessionOf(record));
    return { session, source: null, texts: () => texts, marks: texts.flatMap(keyedMarksIn) };
  });
  await learnEchoes(db, newcomers, redactor);
  return records.map((record, at) => {
    const knows = redactor.of(newcomers[at]?.session ?? "").known?.count;
    return knows ? { ...redacted(record, redactor), known: record.known } : record;
  });
}

/** Gives those that were not there yet. */
export async function insertDecisions(db: Db, records: Received[]): Promise<Received[]> {
  const insert = insertRows("decisions", records, {
    id: ["text", (record) => record.id],
    time: ["timestamptz", (record) => new Date(record.time)],
    release: ["int", (record) => record.known],
    adapter: ["text", (record) => record.adapter],
    outcome: ["text", (record) => record.outcome],
    call_key: ["text", (record) => (record.callId ? globalCallKey(record.callId) : null)],
    call: ["json", (record) => record.call],
    rewritten: ["json", (record) => record.rewritten ?? null],
    steps: ["json", (record) => record.steps],
  });
  const rows = await db.rows<{ id: string }>(sql`${insert} ON CONFLICT DO NOTHING RETURNING id`);
  const fresh = new Set(rows.map(({ id }) => id));
  return records.filter(({ id }) => fresh.delete(id));
}

/** Gives each decision the call that was made from it. */
export async function linkOwnCalls(db: Db, ids: string[]): Promise<void> {
  await db.run(sql`UPDATE decisions d SET call_id = c.id FROM calls c
    WHERE d.id = ANY(${ids}) AND c.key = 'd_' || d.id`);
}

async function countRuntimes(db: Db, records: Received[]): Promise<void> {
  await db.run(sql`
    INSERT INTO runtimes (name, adapter, release, decisions, last_seen)
    SELECT name, adapter, release, count(*), max(time) FROM ${given(records, {
      name: ["text", (record) => record.runtime],
      adapter: ["text", (record) => record.adapter],
      release: ["int", (record) => record.known ?? 0],
      time: ["timestamptz", (record) => new Date(record.time)],
    })} GROUP BY 1, 2, 3
    ON CONFLICT (name, adapter, release) DO UPDATE SET
      decisions = runtimes.decisions + excluded.decisions, last_seen = greatest(runtimes.last_seen, excluded.last_seen)`);
}

/** The rules fired, though nobody knows yet how the calls ended. */
async function saveCallless(db: Db, records: Received[]): Promise<void> {
  if (records.length === 0) return;
  const { tools, effects } = await releasedRules(db);
  const hits = records.flatMap(({ id, known, outcome, steps, time, project = "" }) =>
    actsOf(outcome, steps, effects).flatMap((act): Hit[] => {
      const toolId = tools.get(act.ruleId ?? "");
      if (!toolId || known === null) return [];
      const where = { toolId, release: known, time: Date.parse(time), project: clip(project), model: "" };
      return [{ ...act, ...where, callId: null, decisionId: id, worked: null, suspect: false, tokens: 0 }];
    }),
  );
  await saveHits(db, hits);
}

/** Stores each decision once, and gives how many were new. Their calls form an import named after `road`. */
export async function storeDecisions(
  context: Context,
  records: DecisionRecord[],
  road = "Decisions of runtimes",
): Promise<number> {
  const catalog = await readCatalog(context.db);
  const redactor = createRedactor((await readSettings(context.db)).redactTerms);
  const latest = (await context.db.prisma.release.aggregate({ _max: { number: true } }))._max.number ?? 0;
  const received = records.map((record): Received => {
    const own = record.catalog === catalog.id && record.release >= 1 && record.release <= latest;
    return { ...redacted(record, redactor), known: own ? record.release : null };
  });
  const added = await context.db.transaction(async (db) => {
    await db.lock("calls");
    const fresh = await insertDecisions(db, await withinSessions(db, received, redactor));
    if (fresh.length === 0) return 0;
    // An adapter that only records runs no release.
    await countRuntimes(
      db,
      fresh.filter(({ catalog }) => catalog !== ""),
    );
    const alone = await joinDecisions(
      db,
      fresh.map(({ id }) => id),
    );
    const maker = new CallMaker(redactor);
    const shown = fresh
      .filter(({ id }) => alone.has(id))
      .map((record) => ({ record, call: ownCall(record, record.known, maker) }));
    await storeLive(
      { ...context, db },
      road,
      shown.flatMap(({ call }) => call ?? []),
    );
    await linkOwnCalls(db, [...alone]);
    await saveCallless(
      db,
      shown.flatMap(({ record, call }) => (call ? [] : record)),
    );
    return fresh.length;
  });
  context.wake();
  return added;
}

export const sendDecisions = verb({
  summary: "Store what runtimes decided; safe to repeat",
  needs: "ingest",
  input: z.object({
    decisions: z.array(z.unknown()).max(10_000, "A batch may hold 10,000 decisions at most"),
  }),
  output: z.object({
    decisions: z.number(),
    newDecisions: z.number(),
    skipped: z.array(z.object({ index: z.number(), reason: z.string() })),
  }),
  async run(context, { decisions }) {
    // A sender repeats a refused batch for ever, so one bad record must not hold up the rest.
    const parsed = decisions.map((decision) => decisionRecordSchema.safeParse(decision));
    const records = parsed.flatMap(({ data }) => data ?? []);
    const skipped = parsed.flatMap(({ error }, index) => {
      const issue = error?.issues[0];
      return issue ? [{ index, reason: `${issue.path.join(".") || "decision"}: ${issue.message}` }] : [];
    });
    return { decisions: records.length, newDecisions: await storeDecisions(context, records), skipped };
  },
});
