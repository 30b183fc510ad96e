import { expect, test } from "vitest";
import { sql } from "../../db/sql.ts";
import { parseFilter } from "../../queries/filter.ts";
import { layerFunnel } from "../../queries/layer-funnel.ts";
import { releaseEffect } from "../../queries/release-effect.ts";
import { ruleDoubts } from "../../queries/rule-doubts.ts";
import { ruleHits } from "../../queries/rule-hits.ts";
import { runtimeList } from "../../queries/runtime-list.ts";
import { onOneDatabase } from "../../testing/database.ts";
import {
  firstRelease,
  LONG_AGO,
  logged,
  patternOf,
  release,
  runUnder,
  STATUS_ALIAS,
  wrapped,
} from "../../testing/releases.ts";
import { expireSessions } from "../calls/expire.ts";
import { loadEvidence } from "../rules/evidence.ts";

const REJECT = { type: "reject", tool: "desk", param: "--force", message: "Leave it out." };
const STRICT = { type: "reject", tool: "desk", strict: true, message: "See --help." };
const LIST_PARAMS = [
  { name: "--state", type: "string", values: ["open", "done"] },
  { name: "--limit", type: "integer" },
  { name: "--filter", type: "object", complete: true, fields: [{ name: "title", type: "string" }] },
];
const CONTRACT = {
  form: "argv",
  commands: [
    { path: "", params: [], complete: true, subcommandsComplete: true },
    { path: "list", params: LIST_PARAMS, complete: true },
    { path: "add", params: [{ name: "--state", type: "string", required: true }], complete: true },
  ],
};

onOneDatabase("decisions", (sancho) => {
  const send = (...decisions) => sancho.api("POST /decisions", { decisions });
  const after = async () => (await releaseEffect(sancho.context, 1))[0].after;
  const effects = async (id) => (await ruleHits(sancho.context, id)).effects;
  const addContract = (contract = CONTRACT) =>
    sancho.api("POST /contracts", {
      tool: "desk",
      files: [{ name: "desk.json", text: JSON.stringify(contract) }],
    });

  test("what strictness refuses is a new mistake, with its fix, counted once", async () => {
    await addContract();
    const [, strict] = await firstRelease(sancho, STRICT);
    await runUnder(sancho, 1, ["desk list --status done --max 5", "desk list --status done --limit 5"]);
    const pattern = await patternOf(sancho, "--max");
    expect(pattern).toMatchObject({ status: "new", layer: 2, count: 1, replacement: "--limit", retries: 1 });
    expect(await patternOf(sancho, "--status")).toMatchObject({ status: "covered", count: 1 });
    const era = await after();
    expect(era).toMatchObject({ rate: { part: 1, whole: 2 }, answered: 1, retries: 1 });
    expect(Math.round(era.tokens)).toBe(pattern.tokens);
    expect(await effects(strict)).toMatchObject([{ effect: "rejected", hits: 1, worked: 1 }]);
    expect(await layerFunnel(sancho.context, parseFilter({}))).toMatchObject({ calls: 2, slipped: 0 });
  });

  test("each kind of violation that strictness refuses reaches the catalog", async () => {
    await addContract();
    await release(sancho, STRICT);
    const lines = [
      "lsit",
      "list --state shut",
      "list --limit many",
      "list extra",
      "add",
      "list --limit",
      `list --filter {"name":"x"}`,
      "list --filter {title:x}",
    ];
    await runUnder(
      sancho,
      1,
      lines.map((line) => `desk ${line}`),
    );
    const found = (await sancho.catalog()).map(({ kind, token, status }) => `${status} ${kind} ${token}`);
    expect(found.sort()).toEqual([
      "new escaping null",
      "new invalid_value shut",
      "new missing_required --limit",
      "new missing_required --state",
      "new unexpected_argument extra",
      "new unknown_command lsit",
      "new unknown_param name",
      "new wrong_type --limit",
    ]);
  });

  test("so does JSON input that strictness refuses", async () => {
    const list = { path: "list", params: [{ name: "state", type: "string" }], complete: true };
    await addContract({ form: "json", commands: [{ path: "", subcommandsComplete: true }, list] });
    await release(sancho, STRICT);
    const refused = { server: "desk", input: { status: "open" }, isError: true, output: "No.", release: 1 };
    await sancho.send(["list", "search"].map((tool) => ({ ...refused, tool })));
    const found = (await sancho.catalog()).map(({ kind, token, status }) => `${status} ${kind} ${token}`);
    expect(found.sort()).toEqual(["new unknown_param status", "new unknown_tool search"]);
  });

  test("an error that a rule's rewrite caused flags the rule, and teaches nothing", async () => {
    const [alias] = await firstRelease(sancho);
    for (const session of ["one", "two"])
      await runUnder(sancho, 1, ["desk list --status open", "desk list --phase open"], {
        flags: ["--phase"],
        session,
      });
    const reason = "The tool refused what it wrote, in 2 of its 2 rewrites.";
    expect(await ruleDoubts(sancho.context)).toMatchObject([{ id: alias, kind: "suspect", reason }]);
    expect(await sancho.db.prisma.rule.findMany({ where: { summary: { contains: "--phase" } } })).toEqual([]);
  });

  test("a rejection is charged to the rule's tool, wherever it stands in the line", async () => {
    await firstRelease(sancho, REJECT);
    await sancho.send([logged("git status && desk close --force", Date.now(), { release: 1 })]);
    const charged = await sancho.db.rows(sql`SELECT t.name FROM tool_usage u JOIN tools t ON t.id = u.tool_id
      WHERE u.release = 1 AND u.mistaken > 0`);
    expect(charged).toEqual([{ name: "desk" }]);
  });

  test("in a line of several programs, what a project's own rule mended is no mistake", async () => {
    await addContract();
    await release(sancho, { ...STATUS_ALIAS, when: { project: ["shop"] } });
    const written = "desk list --max 5 --status open";
    const rewritten = { argv: written.replace("--status", "--state").split(" ") };
    const { decision, line } = await wrapped(sancho, 1, written, { outcome: "rewrite", rewritten });
    await sancho.send([{ ...line, command: `git status && ${written}`, project: "shop" }]);
    await send(decision);
    expect((await sancho.catalog()).map(({ token }) => token)).toEqual(["--max"]);
  });

  test("a default absorbs a mistake only where the parameter is required", async () => {
    await addContract();
    const fill = { type: "default", tool: "desk", param: "--state", value: "open" };
    const limit = { ...fill, command: "list", param: "--limit", value: 5 };
    const [, optional, required] = await firstRelease(sancho, limit, { ...fill, command: "add" });
    await runUnder(sancho, 1, ["desk list", "desk add", "desk list --status done"]);
    expect(await effects(optional)).toMatchObject([{ effect: "rewritten", hits: 2 }]);
    expect(await effects(required)).toMatchObject([{ effect: "absorbed", hits: 1 }]);
    expect((await after()).hitRate).toMatchObject({ part: 2, whole: 2 });
    const { layers } = await layerFunnel(sancho.context, parseFilter({}));
    expect(layers.map(({ fixed }) => fixed)).toEqual([1, 1, 0, 0, 0]);
  });

  test("a default or a quote absorbs a mistake once it is linked to a pattern of that kind", async () => {
    const failed = (command, output) => logged(command, LONG_AGO, { exitCode: 1, output });
    const worked = (session) =>
      ["desk add", "desk get a?b=c"].map((line) => logged(line, Date.now(), { session, release: 1 }));
    const fill = { type: "default", tool: "desk", command: "add", param: "--state", value: "open" };
    await release(sancho, fill, { type: "quote", tool: "desk", characters: "?" });
    await sancho.send(worked("unlinked"));
    expect((await after()).hitRate.whole).toBe(0);
    await sancho.send([
      failed("desk add", "error: the following arguments are required: --state"),
      failed("desk get a?b=c", "zsh: no matches found: a?b=c"),
    ]);
    await sancho.send(worked("linked"));
    expect((await after()).hitRate.part).toBe(2);
  });

  test.each(["decisions", "transcript"])("each call counts once when the %s came first", async (first) => {
    const [alias] = await firstRelease(sancho);
    const commands = [
      "desk list --status open",
      "desk list",
      "desk list",
      "desk show --wide",
      "desk list --status done",
    ];
    const runs = [];
    for (const [at, command] of commands.entries())
      runs.push(await wrapped(sancho, 1, command, { time: Date.now() + 1000 + at * 2000 }));
    // The last call's stderr went to /dev/null, so its note is missing.
    runs[4].line.output = "";
    runs[0].line.command = `git fetch && ${commands[0]}`;
    const callId = "toolu_01Xq7RfT3kLm9ZbW2yHc5NpA";
    const hooked = await wrapped(sancho, 1, "desk list --status new", {
      adapter: "hook",
      callId,
      result: undefined,
    });
    runs.push({ ...hooked, line: { ...hooked.line, id: callId, time: null, output: "" } });

    const roads = [
      () => send(...runs.map((run) => run.decision)),
      () => sancho.send(runs.map((run) => run.line)),
    ];
    for (const road of first === "decisions" ? [...roads, ...roads] : roads.toReversed()) await road();

    expect(await after()).toMatchObject({
      known: 6,
      rate: { part: 1, whole: 6 },
      hitRate: { part: 3, whole: 4 },
    });
    expect(await effects(alias)).toMatchObject([{ effect: "absorbed", hits: 3 }]);
    expect(await patternOf(sancho, "--status")).toMatchObject({ count: 1, status: "covered" });
    expect(await patternOf(sancho, "--wide")).toMatchObject({ count: 1, status: "new", layer: 2 });
    const sessions = await sancho.db.prisma.session.findMany({ orderBy: { name: "asc" } });
    expect(sessions.map(({ name }) => name)).toEqual(["s1", "transcript"]);
  });

  test("a repeat that the transcript lacks, or the same words an hour later, is a call of its own", async () => {
    await firstRelease(sancho);
    const time = Date.now() + 1000;
    const runs = await Promise.all(
      [0, 500, 3_600_000].map((gap) => wrapped(sancho, 1, "desk list", { time: time + gap })),
    );
    await sancho.send([runs[0].line]);
    for (const { decision } of runs) await send(decision);
    expect((await after()).rate.whole).toBe(3);
  });

  test("a note that another program's output only quotes joins nothing", async () => {
    await firstRelease(sancho, REJECT);
    const { decision, line } = await wrapped(sancho, 1, "desk close --force");
    const direct = await wrapped(sancho, 1, "desk list --status open");
    await send(decision, direct.decision);
    await sancho.send([
      { ...line, command: "cat desk.log", exitCode: 0 },
      { ...direct.line, command: `sancho exec --bundle rules.json -- ${direct.line.command}` },
    ]);
    expect(await after()).toMatchObject({ rate: { part: 1, whole: 2 }, hitRate: { part: 1, whole: 2 } });
    expect(await layerFunnel(sancho.context, parseFilter({}))).toMatchObject({ calls: 2 });
  });

  test("decisions alone give a new mistake with its fix, and no absorbed call passes for a working one", async () => {
    await firstRelease(sancho);
    const time = (Math.floor(Date.now() / 3_600_000) + 1) * 3_600_000;
    const commands = ["desk list --status done --max 5", "desk list --status done --limit 5"];
    for (const [at, command] of commands.entries())
      await send((await wrapped(sancho, 1, command, { time: time + at })).decision);
    expect(await patternOf(sancho, "--max")).toMatchObject({ layer: 2, replacement: "--limit", retries: 1 });
    const { working } = await loadEvidence(
      sancho.db,
      await sancho.db.prisma.tool.findFirst({ where: { name: "desk" } }),
    );
    expect(working.map(({ line }) => line)).toEqual(["desk list --state open"]);
  });

  test("a log's own `release` is replayed", async () => {
    const [alias] = await firstRelease(sancho);
    await sancho.send([
      logged("desk list --status open", Date.now(), { release: 1, exitCode: 0, output: "" }),
    ]);
    expect(await effects(alias)).toMatchObject([{ effect: "absorbed", hits: 1 }]);
  });

  test("rejections, observe mode and suspect rewrites are followed up", async () => {
    const watch = { type: "ignore", tool: "desk", param: "--wide", observe: true };
    const [alias, reject, observed] = await firstRelease(sancho, REJECT, watch);
    await runUnder(sancho, 1, [
      "desk close T-101 --force",
      "desk close T-101",
      "desk show T-102 --wide",
      "desk move T-103 --status done",
      "desk move T-103 --state closed",
      "desk move T-104 --status done",
      "desk move T-104 --state closed",
    ]);
    expect(await effects(reject)).toMatchObject([{ effect: "rejected", hits: 1, worked: 1, failed: 0 }]);
    expect(await effects(observed)).toMatchObject([{ effect: "observed", hits: 1, failed: 1 }]);
    expect(await ruleDoubts(sancho.context)).toMatchObject([{ id: alias, kind: "suspect" }]);
    expect(await patternOf(sancho, "--force")).toBeUndefined();
    expect(await after()).toMatchObject({ rate: { part: 2, whole: 7 }, answered: 1 });
    expect(await layerFunnel(sancho.context, parseFilter({}))).toMatchObject({
      calls: 7,
      slipped: 1,
      layers: [{ fixed: 2 }, { fixed: 0 }, { stopped: 1 }, { fixed: 0 }, { fixed: 0 }],
    });
  });

  test("a rule is idle only after weeks and many calls without a hit", async () => {
    const [alias] = await firstRelease(sancho);
    await sancho.db.run(sql`UPDATE releases SET created_at = now() - interval '20 days'`);
    expect(await ruleDoubts(sancho.context)).toEqual([]);
    await sancho.send(Array.from({ length: 200 }, () => logged("desk list", Date.now(), { release: 1 })));
    expect(await ruleDoubts(sancho.context)).toMatchObject([{ id: alias, kind: "idle" }]);
  });

  test("another catalog's release is unknown, secrets are redacted, and a bad record stops nothing", async () => {
    const [alias] = await firstRelease(sancho);
    await sancho.api("PATCH /settings", { redactTerms: ["bluebird"] });
    const { decision } = await wrapped(sancho, 1, "desk list --status bluebird\0", { catalog: "another" });
    expect(await send({ id: "short" }, decision, decision)).toMatchObject({
      newDecisions: 1,
      skipped: [{ index: 0 }],
    });
    expect(await effects(alias)).toEqual([]);
    expect((await runtimeList(sancho.context)).runtimes).toMatchObject([{ release: 0, decisions: 1 }]);
    const { prisma } = sancho.db;
    expect(JSON.stringify([await prisma.decision.findMany(), await prisma.call.findMany()])).not.toContain(
      "bluebird",
    );
  });

  test("retention erases a decision's words, and deleting its import takes its hits too", async () => {
    const [alias] = await firstRelease(sancho);
    await runUnder(sancho, 1, ["desk list --status ancient"], { time: Date.now() - 5 * 86_400_000 });
    await sancho.api("PATCH /settings", { retentionDays: 2 });
    await expireSessions(sancho.db);
    expect(JSON.stringify(await sancho.db.prisma.decision.findMany())).not.toMatch(/ancient|--status/);
    expect(await effects(alias)).toHaveLength(1);
    const { id } = await sancho.db.prisma.import.findFirst({ where: { label: { startsWith: "Decisions" } } });
    await sancho.api("DELETE /imports/{id}", { id });
    expect(await effects(alias)).toEqual([]);
  });
});
