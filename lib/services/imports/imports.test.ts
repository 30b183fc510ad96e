import { appendFileSync, copyFileSync, readdirSync, readFileSync } from "node:fs";
import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { sql } from "../../db/sql.ts";
import { demoLog, jsonLines, slip, writeLog } from "../../testing/calls.ts";
import { emptyDatabase, onEachDatabase, onOneDatabase } from "../../testing/database.ts";
import { hasShared, sharedPath } from "../../testing/shared.ts";
import { pendingWork, tidyUp } from "../catch-up.ts";
import { diagnoseStale } from "../diagnosis/diagnose-stale.ts";
import { planProposals } from "../rules/refresh-proposals.ts";
import { markToolsStale } from "../tools/directory.ts";
import { refreshTools } from "../tools/refresh.ts";
import { closeImports } from "./close.ts";
import { finishImport } from "./finish.ts";
import { readImport } from "./get.ts";
import { importPaths } from "./local.ts";
import { uploadFile } from "./upload.ts";

onEachDatabase("importing", (sancho) => {
  const usage = async () =>
    (await sancho.db.rows(sql`SELECT coalesce(sum(calls), 0) AS calls FROM tool_usage`))[0].calls;
  const storedText = async () =>
    JSON.stringify(
      await sancho.db.rows(
        sql`SELECT c::text FROM calls c UNION ALL SELECT m::text FROM mistakes m UNION ALL SELECT p::text FROM patterns p`,
      ),
    );

  test("a file imported again, grown or renamed counts nothing twice", async () => {
    const path = writeLog(slip("a"));
    const first = { status: "done", files: 1, sessions: 1, calls: 2, newCalls: 2, mistakes: 1, skipped: [] };
    expect(await sancho.import(path)).toMatchObject(first);
    expect(await sancho.import(path)).toMatchObject({ ...first, newCalls: 0 });
    appendFileSync(path, jsonLines(slip("b")));
    copyFileSync(path, `${path}.copy`);
    expect(await sancho.import(path, `${path}.copy`)).toMatchObject({
      files: 2,
      calls: 4,
      newCalls: 2,
      mistakes: 2,
    });
    expect(await sancho.catalog()).toMatchObject([
      { token: "--status", replacement: "--state", count: 2, sessions: 2 },
    ]);
    expect(await usage()).toBe(4);
  });

  test("an import that one worker diagnoses while another refreshes its tool is not done early", async () => {
    const { db, context } = sancho;
    await sancho.send(slip("a"));
    const tool = await db.prisma.tool.findFirst({ where: { name: "shop" } });
    await markToolsStale(db, [tool.id]);
    const { id, read } = await importPaths(context, "test", [writeLog(slip("b"))]);
    await read;
    await finishImport(context, { id });
    // Times are kept to the millisecond, and the refresh must begin in a later one.
    await db.run(sql`SELECT pg_sleep(0.005)`);
    await refreshTools(db, [tool.id], async (...input) => {
      await diagnoseStale(db, (await pendingWork(db)).now);
      return planProposals(...input);
    });
    await closeImports(db, (await pendingWork(db)).since);
    expect((await readImport(db, id)).status).toBe("diagnosing");
    await sancho.settle();
    expect((await readImport(db, id)).status).toBe("done");
    expect(await sancho.catalog()).toMatchObject([{ token: "--status", count: 2 }]);
  });

  test("skipped lines past the thousandth are counted", async () => {
    const path = writeLog(slip("a"));
    appendFileSync(path, "broken\n".repeat(1500));
    const { skipped } = await sancho.import(path);
    expect([skipped.length, skipped.at(-1).reason]).toEqual([1001, "500 more lines were skipped."]);
  });

  test("a result that arrives later, by another road, completes its call", async () => {
    const [wrong, right] = slip("a");
    const { exitCode: _, output: __, ...pending } = wrong;
    await sancho.send([pending]);
    expect(await sancho.catalog()).toEqual([]);
    expect(await sancho.import(writeLog([wrong, right]))).toMatchObject({
      calls: 2,
      newCalls: 1,
      mistakes: 1,
    });
    expect(await sancho.send([pending, wrong, right])).toMatchObject({ newCalls: 0 });
    expect(await sancho.catalog()).toMatchObject([{ count: 1, retries: 1 }]);
  });

  test("undated calls sent one at a time keep their order", async () => {
    for (const { time: _, ...call } of [...slip("a"), ...slip("a", { wrong: "--stat" })])
      await sancho.send([call]);
    expect((await sancho.catalog()).map((pattern) => pattern.replacement)).toEqual(["--state", "--state"]);
  });

  test("a broken line is reported and loses nothing else; NUL and lone surrogates are stored", async () => {
    const path = writeLog([
      ...slip("a"),
      { session: "a\0", id: "\ud800", command: "echo \0", output: "\udc00\0", exitCode: 0 },
    ]);
    appendFileSync(path, '{"command": "cut of');
    expect(await sancho.import(path)).toMatchObject({ calls: 3, skipped: [{ file: path, line: 4 }] });
  });

  test("secrets and the user's own terms are never stored", async () => {
    await sancho.api("PATCH /settings", { redactTerms: ["Nightjar"] });
    const token = `ghp_${"a1B2".repeat(9)}`;
    const calls = slip("a").map((call) => ({
      ...call,
      command: `${call.command} --auth ${token} --team Nightjar`,
    }));
    await sancho.import(writeLog(calls));
    await sancho.send(calls.map((call) => ({ ...call, session: "b" })));
    expect(await storedText()).not.toMatch(/ghp_|Nightjar/);
    expect(await sancho.catalog()).toMatchObject([{ count: 2, replacement: "--state" }]);
  });

  test("deleting an import spares the calls that another supplied", async () => {
    const first = await sancho.import(writeLog([...slip("a"), ...slip("b")]));
    const second = await sancho.import(writeLog(slip("b")));
    expect(await sancho.api("DELETE /imports/{id}", first)).toEqual({ calls: 2 });
    expect(await sancho.catalog()).toMatchObject([{ count: 1, sessions: 1 }]);
    await sancho.api("DELETE /imports/{id}", second);
    expect([await sancho.catalog(), await sancho.rules(), await usage()]).toEqual([[], [], 0]);
    expect(await storedText()).not.toContain("paid");
  });

  test("a deleted session comes back with its file", async () => {
    const path = writeLog([...slip("a"), ...slip("b")]);
    await sancho.import(path);
    await sancho.api(
      "DELETE /sessions/{id}",
      await sancho.db.prisma.session.findFirst({ where: { name: "a" } }),
    );
    expect([await usage(), await sancho.db.prisma.session.count()]).toEqual([2, 1]);
    expect(await sancho.import(path)).toMatchObject({ calls: 4, newCalls: 2 });
  });

  test("retention erases the text, keeps the totals, and a re-import adds nothing", async () => {
    await sancho.import(writeLog(slip("a")));
    await sancho.api("PATCH /settings", { retentionDays: 30 });
    await tidyUp(sancho.db);
    expect(await sancho.import(writeLog(slip("a")))).toMatchObject({ newCalls: 0 });
    expect(await storedText()).not.toContain("paid");
    await sancho.send([{ session: "a", id: "later", command: "ls", exitCode: 0 }]);
    expect(await sancho.catalog()).toMatchObject([{ token: "--status", count: 1, retries: 1 }]);
    expect(await usage()).toBe(3);
  });

  test("an upload that is cut off stores none of the file, and says so", async () => {
    const { id } = await sancho.api("POST /imports", { label: "upload" });
    const cut = Readable.from(
      (async function* () {
        yield Buffer.from(jsonLines(slip("a")));
        throw new Error("aborted");
      })(),
    );
    await expect(uploadFile(sancho.context, id, "a.jsonl", cut)).rejects.toThrow(
      "The upload of a.jsonl was cut off",
    );
    expect(await sancho.db.prisma.call.count()).toBe(0);
  });

  test("20 clients sending overlapping batches store each call once", async () => {
    const batch = (client) => [0, 1, 2, 3, 4].flatMap((offset) => slip(`s${(client + offset) % 20}`));
    const answers = await Promise.all(Array.from({ length: 20 }, (_, client) => sancho.send(batch(client))));
    expect(answers.reduce((sum, answer) => sum + answer.newCalls, 0)).toBe(40);
    expect(await sancho.catalog()).toMatchObject([{ count: 20, sessions: 20, retries: 20 }]);
    expect(await usage()).toBe(40);
  });
});

onOneDatabase("importing in another order", (sancho) => {
  const everything = async () => ({
    catalog: await sancho.catalog(),
    rules: (await sancho.rules()).map(({ revision: _, ...rule }) => rule),
    days: await sancho.db.rows(sql`SELECT * FROM day_usage ORDER BY 1, 2, 3, 4, 5`),
    usage: await sancho.db.rows(sql`SELECT * FROM tool_usage ORDER BY 1, 2, 3, 4, 5, 6`),
  });

  test("a log imported whole or in pieces, backwards, gives the same catalog and rules", async () => {
    await sancho.import(demoLog);
    const whole = await everything();
    expect(whole.rules.length).toBeGreaterThan(20);
    await emptyDatabase(sancho.db);
    const calls = readFileSync(demoLog, "utf8")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    for (const start of [100, 50, 0]) await sancho.import(writeLog(calls.slice(start, start + 50)));
    expect(await everything()).toEqual(whole);
  });

  test.skipIf(!hasShared || !process.env.SANCHO_TEST_SLOW)(
    "all of ../shared/logs, twice and in another order, gives the same",
    async () => {
      const folders = readdirSync(sharedPath("logs"), { withFileTypes: true }).filter((entry) =>
        entry.isDirectory(),
      );
      const paths = folders.map((entry) => sharedPath("logs", entry.name));
      await sancho.import(...paths);
      const once = await everything();
      await emptyDatabase(sancho.db);
      for (const path of paths.toReversed()) await sancho.import(path);
      expect(await sancho.import(...paths)).toMatchObject({ newCalls: 0 });
      expect(await everything()).toEqual(once);
    },
    1_200_000,
  );
});
