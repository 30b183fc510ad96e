import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { beforeAll, describe, expect, test } from "vitest";
import { seeded } from "../../bench/scale/calls.ts";
import { writeOwnLogs } from "../../bench/scale/logs.ts";
import { openEmbedded, openPostgres } from "../db/open.ts";
import { sql } from "../db/sql.ts";
import { sancho, sanchoBin, start, tempDir } from "../testing/cli.ts";
import { workbench } from "../testing/database.ts";
import { createPostgres, postgresUrl } from "../testing/postgres.ts";

const SLOW = 400_000;
const logs = join(tempDir(), "logs");
const calls = writeOwnLogs(logs, { calls: 1500 });

async function newCatalog(kind) {
  return { SANCHO_HOME: tempDir(), ...(kind === "postgres" && { DATABASE_URL: await createPostgres() }) };
}

async function opened(env, work) {
  const db = await (env.DATABASE_URL ? openPostgres(env.DATABASE_URL) : openEmbedded(env.SANCHO_HOME));
  return work(workbench(db)).finally(() => db.close());
}

const contents = (env) =>
  opened(env, async ({ db, catalog, rules }) => ({
    calls: await db.prisma.call.count(),
    usage: await db.rows(
      sql`SELECT sum(calls) AS calls, sum(failed) AS failed, sum(mistaken) AS mistaken FROM tool_usage`,
    ),
    catalog: await catalog(),
    rules: (await rules()).map(({ id, summary, recommended }) => ({ id, summary, recommended })),
  }));

/** Runs a command, and gives how long it took, so that kills can be spread over that span on any machine. */
async function timed(args, env) {
  const began = Date.now();
  const { code, stderr } = await sancho(args, { env });
  expect(code, stderr).toBe(0);
  return Date.now() - began;
}

async function killedAfter(ms, args, env) {
  const { child, done } = start(process.execPath, [sanchoBin, ...args], { env });
  await Promise.race([sleep(ms), done]);
  child.kill("SIGKILL");
  return done;
}

describe.each(postgresUrl ? ["embedded", "postgres"] : ["embedded"])("faults, on %s", (kind) => {
  const random = seeded(Number(process.env.SANCHO_TEST_SEED ?? 1));
  let calm;
  let importMs;
  let undisturbed;
  beforeAll(async () => {
    calm = await newCatalog(kind);
    importMs = await timed(["import", logs], calm);
    undisturbed = await contents(calm);
    expect(undisturbed).toMatchObject({ calls, usage: [{ calls }] });
    expect(undisturbed.catalog.length).toBeGreaterThan(10);
  }, SLOW);

  test(
    "kill -9 while it makes the database, migrates and imports loses nothing and counts nothing twice",
    async () => {
      const env = await newCatalog(kind);
      for (const share of [0.1, 0.3, 0.5])
        await killedAfter(importMs * (share + 0.2 * random()), ["import", logs], env);
      expect(JSON.parse((await sancho(["import", logs, "--json"], { env })).stdout)).toMatchObject({ calls });
      expect(await contents(env)).toEqual(undisturbed);
    },
    SLOW,
  );

  test.runIf(kind === "postgres" || !postgresUrl || process.env.SANCHO_TEST_SLOW)(
    "kill -9 during a publish leaves whole releases, numbered without a gap, and every acknowledged one",
    async () => {
      await opened(calm, async ({ api, rules }) =>
        api("POST /rules/approve", { ids: [(await rules())[0].id] }),
      );
      const publishMs = await timed(["release"], calm);
      let acknowledged = 1;
      for (let kill = 0; kill < 2; kill++) {
        const { stdout } = await killedAfter(publishMs * (0.7 + 0.3 * random()), ["release"], calm);
        if (stdout.includes("Published")) acknowledged += 1;
      }
      const releases = await opened(calm, ({ db }) =>
        db.prisma.release.findMany({ include: { rules: true }, orderBy: { number: "asc" } }),
      );
      expect(releases.length).toBeGreaterThanOrEqual(acknowledged);
      releases.forEach(({ bundle, rules }, index) => {
        expect(JSON.parse(bundle)).toMatchObject({ release: index + 1, rules: [{ id: rules[0].ruleId }] });
      });
    },
    SLOW,
  );

  test.runIf(kind === "postgres")(
    "an import waits out a Postgres that goes away and returns",
    async () => {
      const env = await newCatalog(kind);
      const real = new URL(env.DATABASE_URL);
      const sockets = new Set();
      let sent = 0;
      let downUntil;
      const relay = createServer((client) => {
        if (Date.now() < downUntil) return client.destroy();
        const server = connect(Number(real.port), real.hostname);
        for (const socket of [client, server]) sockets.add(socket.on("error", () => {}));
        client.pipe(server).pipe(client);
        client.on("data", (data) => {
          sent += data.length;
          if (sent < 400_000 || downUntil) return;
          downUntil = Date.now() + 1500;
          for (const socket of sockets) socket.destroy();
        });
      });
      await once(relay.listen(0, "127.0.0.1"), "listening");
      const DATABASE_URL = Object.assign(new URL(real), { port: relay.address().port }).href;
      const run = await sancho(["import", logs], { env: { ...env, DATABASE_URL } });
      relay.close();
      expect(downUntil).toBeDefined();
      expect(run).toMatchObject({ code: 0 });
      expect(await contents(env)).toEqual(undisturbed);
    },
    SLOW,
  );

  test.runIf(kind === "embedded" && process.env.SANCHO_TEST_SLOW)(
    "a full disk is named, and the import finishes once there is room",
    async ({ skip }) => {
      const env = await newCatalog(kind);
      const mount = (options) =>
        execFileSync("mount", ["-t", "tmpfs", "-o", options, "tmpfs", env.SANCHO_HOME], { stdio: "pipe" });
      try {
        mount("size=500m");
      } catch {
        skip("Mounting a small disk needs root on Linux.");
      }
      try {
        await timed(["catalog"], env);
        const usedKib = Number.parseInt(
          execFileSync("du", ["-sk", env.SANCHO_HOME], { encoding: "utf8" }),
          10,
        );
        mount(`remount,size=${usedKib + 800}k`);
        const full = await sancho(["import", logs], { env });
        expect(full).toMatchObject({ code: 1, stderr: expect.stringContaining("disk is full") });
        mount("remount,size=500m");
        await timed(["import", logs], env);
        expect(await contents(env)).toEqual(undisturbed);
      } finally {
        execFileSync("umount", ["--lazy", env.SANCHO_HOME]);
      }
    },
    SLOW,
  );
});
