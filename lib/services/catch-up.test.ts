import fc from "fast-check";
import { expect, test } from "vitest";
import { sql, trusted } from "../db/sql.ts";
import { emptyDatabase, onOneDatabase } from "../testing/database.ts";
import { RIGHT, session, WRONG } from "../testing/desk-log.ts";
import { longSession } from "../testing/long-sessions.ts";
import { STATUS_ALIAS } from "../testing/releases.ts";
import { sessionIdOf } from "./calls/rows.ts";
import { fileMistakes } from "./catch-up.ts";
import { sendCalls } from "./imports/live.ts";
import { listPatterns } from "./patterns/list.ts";
import { mistakeDays } from "./patterns/mistake-days.ts";
import { TOTALS } from "./patterns/totals.ts";
import { draftBundle } from "./releases/draft-bundle.ts";
import { evidenceFor, loadEvidence } from "./rules/evidence.ts";
import { planProposals } from "./rules/refresh-proposals.ts";
import { approvedOf, loadRules } from "./rules/stored.ts";

const keyOf = (id) => `(SELECT key FROM calls WHERE id = ${id})`;

/** All that is derived from calls, less what only tells when or in which order it came. */
const DERIVED = {
  sessions:
    "SELECT id, harness, model, project, started_at, ended_at, call_count, mistaken_count, mistake_count FROM sessions",
  mistakes: `SELECT to_jsonb(m) - '{call_id,fix_call_id,chain}'::text[] AS mistake, ${keyOf("fix_call_id")} AS fix,
    ARRAY(SELECT ${keyOf("step")} FROM unnest(chain) step) AS chain FROM mistakes m`,
  failures: `SELECT ${keyOf("call_id")}, session_id, group_id, time, project, model FROM failures`,
  patterns: "SELECT to_jsonb(p) - 'created_at' AS pattern FROM patterns p WHERE count > 0",
  rules: `SELECT id, status, recommended, assessment, problems, body FROM rules r
    JOIN rule_revisions v ON (v.rule_id, v.revision) = (r.id, r.revision)`,
  links: "SELECT l.* FROM rule_patterns l JOIN patterns p ON p.id = pattern_id AND count > 0 AND share > 0",
  ...Object.fromEntries(
    "session_tools day_usage tool_usage command_usage mistake_days pattern_days mistake_outlines working_outlines"
      .split(" ")
      .map((table) => [table, `SELECT * FROM ${table}`]),
  ),
};

const rowsOf = async (db, select) => (await db.rows(select)).map((row) => JSON.stringify(row)).sort();

async function derived(db) {
  const tables = {};
  for (const [name, select] of Object.entries(DERIVED)) tables[name] = await rowsOf(db, trusted(select));
  return tables;
}

/** The examples are those of the calls that were read, and sessions may be given as a least number. */
const figuresOf = ({ revised, judged, withdrawn }) => ({
  revised,
  withdrawn,
  judged: judged.map(({ assessment: { backtest, grounds, ...assessment }, credits, ...rule }) => ({
    ...rule,
    ...assessment,
    ...backtest,
    examples: null,
    credits: credits.toSorted((a, b) => a.pattern.localeCompare(b.pattern)),
    grounds: grounds.map((ground) => ground.replace(/(at least )?\d+ sessions/, "sessions")),
  })),
});

async function expectTalliesToEqualRows(db) {
  expect(await rowsOf(db, sql`SELECT * FROM mistake_days`)).toEqual(await rowsOf(db, mistakeDays(sql`true`)));
  expect(
    await rowsOf(
      db,
      sql`SELECT id, count, sessions, retries, wasted, tokens, duration_ms AS "durationMs", estimated,
        first_seen AS "firstSeen", last_seen AS "lastSeen" FROM patterns`,
    ),
  ).toEqual(
    await rowsOf(
      db,
      sql`SELECT id, f.* FROM patterns p, LATERAL (SELECT ${TOTALS} FROM mistakes m WHERE pattern_id = p.id) f`,
    ),
  );
  for (const tool of await db.prisma.tool.findMany()) {
    const rules = await loadRules(db, { toolId: tool.id });
    const plan = (evidence) => figuresOf(planProposals(tool.id, evidence, rules, approvedOf(rules)));
    expect(plan(await evidenceFor(db, tool, []))).toEqual(plan(await loadEvidence(db, tool)));
  }
}

const slow = Boolean(process.env.SANCHO_TEST_SLOW);
const seed = Number(process.env.SANCHO_TEST_SEED ?? 1);

const story = fc.record({
  long: longSession,
  short: longSession,
  /** After the first 260 calls. */
  sizes: fc.array(fc.integer({ min: 1, max: 70 }), { minLength: 5, maxLength: 5 }),
  /** Places in the long session of calls that come late, and of calls whose results do. */
  late: fc.array(fc.nat(600), { maxLength: 2 }),
  unanswered: fc.array(fc.nat(600), { maxLength: 6 }),
  shuffle: fc.infiniteStream(fc.nat()),
});

function batchesOf({ long, short, sizes, late, unanswered, shuffle }, order) {
  const calls = session("long", "2026-03-02", long, { project: "web" });
  const batches = [];
  for (
    let start = 0, size = 260;
    start < calls.length;
    start += size, size = sizes[batches.length % sizes.length]
  )
    batches.push(calls.slice(start, start + size));
  const hold = (at, sentFirst) => {
    const own = batches.findIndex((batch) => batch.includes(calls[at]));
    if (own < 0 || own === batches.length - 1) return;
    batches[own].splice(batches[own].indexOf(calls[at]), 1, ...sentFirst(calls[at]));
    batches[own + 1].push(calls[at]);
  };
  for (const at of late) hold(at, () => []);
  for (const at of unanswered) hold(at, ({ exitCode: _, isError: __, output: ___, ...call }) => [call]);
  const others = [0, 1, 2].flatMap((nth) =>
    session(`short-${nth}`, `2026-03-0${nth + 1}`, short.slice(nth * 30, nth * 30 + 30)),
  );
  for (const call of others) batches[shuffle.next().value % batches.length].push(call);
  const ranks = new Map(batches.map((batch) => [batch, order === "shuffled" ? shuffle.next().value : 0]));
  return {
    batches: batches.toSorted((a, b) => ranks.get(a) - ranks.get(b)),
    kept: [...calls, ...others.slice(30)],
  };
}

onOneDatabase("catching up", (sancho) => {
  const begin = async () => {
    await emptyDatabase(sancho.db);
    const { id } = await sancho.api("POST /rules", { rule: STATUS_ALIAS });
    await sancho.api("POST /rules/approve", { ids: [id] });
  };

  // Only batches that are nearly in order give a session a head.
  test.each(["nearly in order", "shuffled"])(
    "batches of any size, %s, give what a rebuild from nothing gives",
    async (order) => {
      const property = fc.asyncProperty(story, async (drawn) => {
        const { batches, kept } = batchesOf(drawn, order);
        await begin();
        for (const batch of batches) await sancho.send(batch);
        await sancho.api("DELETE /sessions/{id}", { id: sessionIdOf("short-0") });
        const gradual = await derived(sancho.db);
        expect(Object.keys(gradual).filter((name) => gradual[name].length === 0)).toEqual([]);
        await expectTalliesToEqualRows(sancho.db);
        await begin();
        await sancho.send(kept);
        expect(gradual).toEqual(await derived(sancho.db));
      });
      await fc.assert(property, { seed, numRuns: slow ? 10 : 1, endOnFailure: true });
    },
    1_800_000,
  );

  const listed = (from, to) =>
    Array.from({ length: to - from }, (_, at) => ({
      session: "long",
      id: `call-${from + at}`,
      command: `desk show T-${100 + from + at}`,
      exitCode: 0,
    }));

  test("one more call leaves the rows of a long session's head alone", async () => {
    const wrong = {
      session: "long",
      id: "first",
      command: "desk show --all",
      exitCode: 2,
      output: "error: unknown option '--all'",
    };
    const written = () => sancho.db.rows(sql`SELECT xmin::text FROM mistakes`);
    await sancho.send([wrong, ...listed(0, 300)]);
    const before = await written();
    await sancho.send(listed(300, 301));
    expect(before).toHaveLength(1);
    expect(await written()).toEqual(before);
    expect(await sancho.db.prisma.workingOutline.findMany()).toMatchObject([{ count: 301 }]);
  });

  test("a mistake is in the catalog before its tool's proposals are planned", async () => {
    await sendCalls(sancho.context, { calls: session("monday", "2026-03-02", [WRONG, RIGHT]) });
    await fileMistakes(sancho.db);
    expect(await listPatterns(sancho.context, {})).toMatchObject({
      items: [{ token: "--status", count: 1 }],
    });
    expect(await sancho.db.prisma.rule.count()).toBe(0);
    await sancho.settle();
    expect(await sancho.db.prisma.rule.count()).toBeGreaterThan(0);
  });

  test("a release that forgives knows each unlisted value that worked, though they are tallied as one", async () => {
    const help =
      "usage: desk [-h] [--api {v10,v11}]\n\noptions:\n  -h, --help  show help\n  --api {v10,v11}\n";
    await sancho.api("POST /contracts", { tool: "desk", files: [{ name: "help.txt", text: help }] });
    const calls = [10, 11, 12, 13].map((version) => ({ command: `desk --api v${version}`, exitCode: 0 }));
    await sancho.send(session("monday", "2026-03-02", calls));
    const { id } = await sancho.api("POST /rules", { rule: { type: "forgive", tool: "desk" } });
    await sancho.api("POST /rules/approve", { ids: [id] });
    const { tools } = await draftBundle(sancho.db);
    expect(tools[0].accepted).toEqual(["invalid_value --api v12", "invalid_value --api v13"]);
  });

  test.for([{ values: ["t-107"] }, { contains: "107" }])(
    "a rule that names one id, as in %j, is tried on every call",
    async (named) => {
      await sancho.send(listed(0, 20));
      const rule = {
        type: "reject",
        tool: "desk",
        command: "show",
        param: "#1",
        message: "Not that one.",
        ...named,
      };
      const { id } = await sancho.api("POST /rules", { rule });
      await sancho.send(listed(20, 21));
      const { tally } = await sancho.db.prisma.rule.findUnique({ where: { id } });
      expect(tally).toMatchObject({ working: 21, changed: 1 });
    },
  );
});
