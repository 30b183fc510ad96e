import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { decisionRecordSchema } from "../../adapters/record-schema.ts";
import { DAY_MS } from "../../db/days.ts";
import { readOwnCalls } from "../../logs/own-calls.ts";
import { packagePath } from "../../package-root.ts";
import { readBundle } from "../../runtime/schema.ts";
import { catchUp } from "../catch-up.ts";
import { type Context, can } from "../context.ts";
import { storeDecisions } from "../decisions/store.ts";
import { publishRelease } from "../releases/publish.ts";
import { approveRules } from "../rules/approve.ts";
import { DECIDED } from "../rules/stored.ts";
import { proposeRule } from "../rules/write.ts";
import { readCatalog } from "../settings/catalog.ts";
import { verb } from "../verb.ts";
import { appendParts } from "./append.ts";
import { DEMO_ACTOR, DEMO_DECISIONS, DEMO_LABEL } from "./demo-marks.ts";
import { finishImport } from "./finish.ts";
import { startImport } from "./start.ts";

const WEEK_MS = 7 * DAY_MS;

const loggedSchema = z.looseObject({ session: z.string(), time: z.string() });

const read = (name: string): string => readFileSync(packagePath("examples", "tracker", name), "utf8");

function readLines<Row>(name: string, schema: z.ZodType<Row>): Row[] {
  return read(name)
    .trim()
    .split("\n")
    .map((line) => schema.parse(JSON.parse(line)));
}

/** Spreads the runs evenly over the week from `start`. Each keeps the pace at which it was recorded. */
function inWeek<Row extends { session?: string; time: string }>(rows: Row[], start: number): Row[] {
  const began = new Map(rows.toReversed().map(({ session, time }) => [session, Date.parse(time)]));
  const runs = [...new Set(rows.map(({ session }) => session))];
  return rows.map((row) => {
    const begins = start + (WEEK_MS * (runs.indexOf(row.session) + 0.5)) / runs.length;
    return {
      ...row,
      time: new Date(begins + Date.parse(row.time) - (began.get(row.session) ?? 0)).toISOString(),
    };
  });
}

/** Whether a release could be published here without touching anybody's work. */
async function isUntouched({ db }: Context): Promise<boolean> {
  const { session, release, rule } = db.prisma;
  return !(
    (await session.count({ take: 1 })) ||
    (await release.count()) ||
    (await rule.count({ where: DECIDED }))
  );
}

/** Publishes the recorded release as of `time`, and replays what the runtime decided under it. */
async function replayRelease(asker: Context, time: number): Promise<void> {
  const context = { ...asker, actor: { ...asker.actor, ...DEMO_ACTOR } };
  const { db } = context;
  // A worker may be holding some of the diagnosis.
  while (await catchUp(db)) await sleep(100);
  const ids = new Map<string | null, string>();
  for (const { id, revision: _revision, ...rule } of readBundle(JSON.parse(read("release-1.json"))).rules)
    ids.set(id, (await proposeRule(context, { rule, patterns: [], origin: "person" })).id);
  await approveRules(context, { ids: [...ids.values()] });
  const { version } = await publishRelease(context, { note: "The demo's first rules." });
  const data = { createdAt: new Date(time) };
  await db.prisma.release.update({ where: { number: version }, data });
  await db.prisma.ruleRevision.updateMany({ where: { ruleId: { in: [...ids.values()] } }, data });
  await db.prisma.audit.updateMany({ where: { actorId: context.actor.id }, data: { time: data.createdAt } });

  const catalog = (await readCatalog(db)).id;
  const decisions = inWeek(readLines("decisions.jsonl", decisionRecordSchema), time).map((decision) => ({
    ...decision,
    catalog,
    release: version,
    steps: decision.steps.map((step) => ({ ...step, rule: ids.get(step.rule) ?? null })),
  }));
  await storeDecisions(asker, decisions, DEMO_DECISIONS);
}

export const importDemo = verb({
  summary:
    "Load the demo: model-generated runs against an example tracker, and in an empty catalog with no team a release",
  needs: "ingest",
  input: z.object({}),
  output: z.object({ id: z.string() }),
  async run(context) {
    const { id, redactTerms } = await startImport(context, { label: DEMO_LABEL });
    const released = Date.now() - WEEK_MS;
    const logged = inWeek(readLines("calls.jsonl", loggedSchema), released - WEEK_MS);
    const { calls } = readOwnCalls(logged, { terms: redactTerms });
    const end = { formats: ["sancho"], skipped: [], whole: true };
    // Looking and storing under one lock, so that of two loads at once only one publishes.
    const untouched = await context.db.transaction(async (db) => {
      await db.lock("calls");
      const empty = await isUntouched({ ...context, db });
      await appendParts(db, id, [{ source: id, name: "calls.jsonl", calls, schemas: [], end }], 0);
      return empty;
    });
    try {
      // In a team a release is its architects' to approve, and its audit rows name real people.
      if (untouched && context.alone && can(context, "decide")) await replayRelease(context, released);
    } finally {
      await finishImport(context, { id });
    }
    return { id };
  },
});
