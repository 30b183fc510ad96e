import { z } from "zod";
import type { Db } from "../../db/db.ts";
import { type Sql, sql } from "../../db/sql.ts";
import { SanchoError } from "../../errors.ts";
import { tally } from "../../trials/compare.ts";
import { ENDINGS, type Ending } from "../../trials/runs.ts";
import { loadRemedies } from "../decisions/precaution.ts";
import { pageInput, pageOf, readCursor, toPage } from "../page.ts";
import { verb } from "../verb.ts";

const counts = {
  calls: z.number(),
  /** Refused by the tool or by a rule, for whatever reason. */
  failed: z.number(),
  /** Rewritten by a rule, and then worked. */
  absorbed: z.number(),
};

const runSchema = z.object({
  task: z.number(),
  repeat: z.number(),
  taskKey: z.string(),
  title: z.string(),
  sessionId: z.string(),
  ending: z.enum(ENDINGS),
  passed: z.boolean().nullable(),
  tokens: z.number().nullable(),
  durationMs: z.number(),
  ...counts,
});

const summarySchema = z.object({
  id: z.string(),
  name: z.string(),
  tool: z.string(),
  agent: z.string(),
  dry: z.boolean(),
  rules: z.enum(["none", "draft", "release"]),
  release: z.number().nullable(),
  status: z.enum(["running", "done", "interrupted"]),
  startedAt: z.iso.datetime(),
  /** Runs: those meant, those that have ended, and those of them that did not come to their end by themselves. */
  planned: z.number(),
  ended: z.number(),
  unfinished: z.number(),
  /** The runs that made a call. */
  sessions: z.number(),
  ...counts,
  tasksPassed: z.number(),
  tasksChecked: z.number(),
  /** Null unless every finished run told its own. */
  tokens: z.number().nullable(),
});

export const trialSchema = summarySchema.extend({ runs: z.array(runSchema) });

export type TrialRun = z.output<typeof runSchema>;
export type TrialSummary = z.output<typeof summarySchema>;
export type Trial = z.output<typeof trialSchema>;

export const noTrial = (id: string): SanchoError => new SanchoError("not_found", `There is no trial ${id}.`);

/** For calls `c`. A trial's are under no release, and so have no hits to say this. */
export const absorbedInTrial = (remedies: Set<string>): Sql => sql`c.status = 'ok' AND EXISTS (
  SELECT FROM decisions d, json_array_elements(d.steps) step LEFT JOIN rules e ON e.id = step ->> 'rule'
  WHERE d.call_id = c.id AND d.outcome = 'rewrite' AND step ->> 'layer' <> 'execute' AND step ->> 'observed' IS DISTINCT FROM 'true'
    AND (e.type NOT IN ('default', 'quote') OR e.id = ANY(${[...remedies]})))`;

/** Counted from the calls as they now are, so that the figures equal the sessions behind them. */
async function loadRuns(db: Db, ids: string[]): Promise<(TrialRun & { trialId: string })[]> {
  const remedies = await loadRemedies(db);
  return db.rows<Omit<TrialRun, "ending"> & { trialId: string; ending: Ending }>(sql`
    SELECT r.trial_id AS "trialId", r.task, r.repeat, r.task_key AS "taskKey", r.title, r.session_id AS "sessionId",
      r.ending, r.passed, r.tokens, r.duration_ms AS "durationMs", made.*
    FROM trial_runs r, LATERAL (
      SELECT count(*) AS calls, count(*) FILTER (WHERE c.status = 'failed') AS failed,
        count(*) FILTER (WHERE ${absorbedInTrial(remedies)}) AS absorbed
      FROM calls c WHERE c.session_id = r.session_id) made
    WHERE r.trial_id = ANY(${ids}) ORDER BY r.task, r.repeat`);
}

/** In the order of `ids`, less those that do not exist. */
export async function loadTrials(db: Db, ids: string[]): Promise<Trial[]> {
  const rows = await db.prisma.trial.findMany({
    where: { id: { in: ids } },
    omit: { bundle: true, contract: true },
  });
  const all = await loadRuns(db, ids);
  return rows
    .sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id))
    .map((row) => {
      const runs = all.filter(({ trialId }) => trialId === row.id);
      const sum = (key: "calls" | "failed" | "absorbed" | "tokens"): number =>
        runs.reduce((total, run) => total + (run[key] ?? 0), 0);
      const finished = runs.filter(({ ending }) => ending === "finished");
      const whole = runs.filter(({ ending }) => ending !== "interrupted").length >= row.planned;
      // A process that was killed never says so.
      const alive = !row.finishedAt && Date.now() - row.activeAt.getTime() < row.patience * 1000;
      const { passed, checked } = tally(runs);
      return trialSchema.parse({
        ...row,
        status: alive ? "running" : whole ? "done" : "interrupted",
        startedAt: row.startedAt.toISOString(),
        ended: runs.length,
        unfinished: runs.length - finished.length,
        sessions: runs.filter(({ calls }) => calls > 0).length,
        ...{ calls: sum("calls"), failed: sum("failed"), absorbed: sum("absorbed") },
        ...{ tasksPassed: passed, tasksChecked: checked },
        tokens: finished.length > 0 && finished.every(({ tokens }) => tokens !== null) ? sum("tokens") : null,
        runs,
      });
    });
}

export async function readTrial(db: Db, id: string): Promise<Trial> {
  const [trial] = await loadTrials(db, [id]);
  if (!trial) throw noTrial(id);
  return trial;
}

export const summaryOf = ({ runs: _runs, ...summary }: Trial): TrialSummary => summary;

export const getTrial = verb({
  summary: "A trial's figures, and those of each run",
  needs: "read",
  input: z.object({ id: z.string() }),
  output: trialSchema,
  run: ({ db }, { id }) => readTrial(db, id),
});

export const listTrials = verb({
  summary: "Trials, the latest first",
  needs: "read",
  input: z.object(pageInput),
  output: pageOf(summarySchema),
  async run({ db }, { cursor, limit }) {
    const { rank, id } = readCursor(cursor);
    const at = new Date(rank);
    const rows = await db.prisma.trial.findMany({
      where: cursor ? { OR: [{ startedAt: { lt: at } }, { startedAt: at, id: { gt: id } }] } : {},
      orderBy: [{ startedAt: "desc" }, { id: "asc" }],
      select: { id: true },
      take: limit + 1,
    });
    const trials = await loadTrials(
      db,
      rows.map((row) => row.id),
    );
    return toPage(trials.map(summaryOf), limit, (trial) => [Date.parse(trial.startedAt), trial.id]);
  },
});
