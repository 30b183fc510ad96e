import type { Db } from "../db/db.ts";
import { sql } from "../db/sql.ts";
import { PATTERN_DETAIL } from "../services/patterns/detail.ts";
import { loadTrials, type Trial } from "../services/trials/read.ts";
import type { NamedPattern } from "./catalog-list.ts";
import { query } from "./query.ts";

/** A pattern, with its mistakes in each of two trials. */
export interface TrialPattern extends NamedPattern {
  before: number;
  after: number;
}

/** What a rule did in a run that did not pass. */
export interface Act {
  sessionId: string;
  ruleId: string;
  note: string;
}

export interface TrialView {
  trial: Trial;
  before: Trial | null;
  /** The trials of the same tool, the latest first. */
  others: { id: string; name: string; rules: string; release: number | null }[];
  patterns: TrialPattern[];
  acts: Act[];
}

export const ALONE = "none";

function loadPatterns(db: Db, before: Trial | undefined, trial: Trial): Promise<TrialPattern[]> {
  const [was = [], is = []] = [before, trial].map((each) => each?.runs.map((run) => run.sessionId));
  return db.rows<TrialPattern>(sql`
    SELECT p.id, t.name AS tool, p.kind, p.command, p.param, p.token, p.replacement, p.wrong, ${PATTERN_DETAIL},
      count(*) FILTER (WHERE m.session_id = ANY(${was})) AS before, count(*) FILTER (WHERE m.session_id = ANY(${is})) AS after
    FROM mistakes m JOIN patterns p ON p.id = m.pattern_id JOIN tools t ON t.id = p.tool_id
    WHERE m.session_id = ANY(${[...was, ...is]}) GROUP BY p.id, t.name ORDER BY count(*) DESC, p.id`);
}

function loadActs(db: Db, { runs }: Trial): Promise<Act[]> {
  return db.rows<Act>(sql`
    SELECT DISTINCT c.session_id AS "sessionId", r.id AS "ruleId", coalesce(nullif(step ->> 'note', ''), r.summary) AS note
    FROM calls c JOIN decisions d ON d.call_id = c.id, json_array_elements(d.steps) step JOIN rules r ON r.id = step ->> 'rule'
    WHERE c.session_id = ANY(${runs.flatMap((run) => (run.passed ? [] : run.sessionId))})
      AND step ->> 'observed' IS DISTINCT FROM 'true' ORDER BY 1, 2, 3`);
}

/** With no `against`, it is set beside the last whole run of the same file under other rules, or else beside the last. */
async function loadView(db: Db, id: string, against: string | null): Promise<TrialView | null> {
  const own = await db.prisma.trial.findUnique({ where: { id }, omit: { bundle: true, contract: true } });
  if (!own) return null;
  const where = { tool: own.tool, id: { not: id } };
  const others = await db.prisma.trial.findMany({
    where,
    omit: { bundle: true, contract: true },
    include: { _count: { select: { runs: { where: { ending: { not: "interrupted" } } } } } },
    orderBy: { startedAt: "desc" },
  });
  const earlier = others.filter(
    ({ name, dry, startedAt, finishedAt }) =>
      name === own.name && dry === own.dry && startedAt < own.startedAt && finishedAt,
  );
  // One that was cut short lacks tasks, which then could not be seen to break.
  const whole = earlier.filter(({ planned, _count }) => _count.runs >= planned);
  const usual = whole.find(({ digest }) => digest !== own.digest) ?? whole[0] ?? earlier[0];
  const chosen = against ? others.find((other) => other.id === against) : usual;
  const [trial, before] = await loadTrials(db, chosen ? [id, chosen.id] : [id]);
  if (!trial) return null;
  const patterns = await loadPatterns(db, before, trial);
  return { trial, before: before ?? null, others, patterns, acts: await loadActs(db, trial) };
}

export const trialView = query(loadView);

/** The latest trial of the draft that would be release `number`; `current` if it had exactly today's rules. */
export const draftTrial = query(
  async (db, number: number, digest: string): Promise<(TrialView & { current: boolean }) | null> => {
    const latest = await db.prisma.trial.findFirst({
      where: { rules: "draft", release: number },
      select: { id: true, digest: true },
      orderBy: { startedAt: "desc" },
    });
    const view = latest && (await loadView(db, latest.id, null));
    return view && { ...view, current: latest?.digest === digest };
  },
);
