import { writeFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { sanchoBin, start } from "../testing/cli.ts";
import { jsonLines, RIGHT, session, WRONG } from "../testing/desk-log.ts";
import { createPostgres, postgresUrl } from "../testing/postgres.ts";
import { startServer } from "../testing/server.ts";
import { addToken, startTeam } from "../testing/team.ts";

const SESSIONS = 600;
const PATIENTLY = { timeout: 60_000, interval: 50 };

const sessions = (from, to) =>
  jsonLines(
    Array.from({ length: to - from }, (_, n) =>
      session(`s${from + n}`, "2024-03-04", [WRONG, RIGHT, WRONG, RIGHT]),
    ).flat(),
  );

test.skipIf(!postgresUrl)(
  "two servers and two workers, one killed mid-import, count exactly and number releases once",
  async () => {
    const DATABASE_URL = await createPostgres();
    // All four start, and so migrate, at once.
    const names = ["worker0", "worker1"];
    const workers = names.map((PGAPPNAME) =>
      start(process.execPath, [sanchoBin, "worker"], { env: { DATABASE_URL, PGAPPNAME } }),
    );
    onTestFinished(() => {
      for (const { child } of workers) child.kill("SIGKILL");
    });
    const servers = await Promise.all(
      [0, 1].map(() => startServer({ args: ["--no-worker"], env: { DATABASE_URL } })),
    );
    onTestFinished(() => Promise.all(servers.map((server) => server.stop())));
    for (const { output } of workers)
      await expect.poll(() => output.stderr, PATIENTLY).toContain("is running");
    const admin = await startTeam(servers[0]);
    const clients = servers.map(({ url }) => admin.at(url));
    const { secret } = await addToken(clients[1], "ingest");

    // While nothing can be added to `mistakes`, a worker is sure to be caught holding sessions.
    const [holder, watcher] = [new pg.Client(DATABASE_URL), new pg.Client(DATABASE_URL)];
    await Promise.all([holder.connect(), watcher.connect()]);
    onTestFinished(() => Promise.all([holder.end(), watcher.end()]));
    await holder.query("BEGIN; LOCK TABLE mistakes IN SHARE MODE");
    // The two files overlap by a third.
    const imports = [sessions(0, 400), sessions(200, SESSIONS)].map((log, index) => {
      const { home, url, run } = servers[index];
      writeFileSync(join(home, "calls.jsonl"), log);
      return run(["--json", "import", join(home, "calls.jsonl")], {
        env: { SANCHO_URL: url, SANCHO_TOKEN: secret },
      });
    });
    let caught;
    await expect
      .poll(async () => {
        const { rows } = await watcher.query(
          `SELECT application_name AS name FROM pg_locks JOIN pg_stat_activity USING (pid)
         WHERE NOT granted AND relation = 'mistakes'::regclass AND datname = current_database()`,
        );
        caught = rows.map(({ name }) => names.indexOf(name)).find((index) => index >= 0);
        return caught;
      }, PATIENTLY)
      .toBeDefined();
    workers[caught].child.kill("SIGKILL");
    await workers[caught].done;
    await holder.query("COMMIT");

    const reports = (await Promise.all(imports)).map(({ stdout, stderr }) =>
      stdout ? JSON.parse(stdout) : stderr,
    );
    expect(reports).toMatchObject(Array(2).fill({ sessions: 400, calls: 1600, mistakes: 800 }));
    expect(reports[0].newCalls + reports[1].newCalls).toBe(SESSIONS * 4);
    for (const client of clients)
      expect((await client.ok("GET /patterns")).items).toMatchObject([
        { token: "--status", count: SESSIONS * 2, sessions: SESSIONS },
      ]);

    await clients[0].ok("POST /rules/approve", {
      ids: (await clients[1].ok("GET /rules")).items.map(({ id }) => id),
    });
    const published = await Promise.all(
      [0, 1, 0, 1, 0, 1].map((index) => clients[index].ok("POST /releases", {})),
    );
    expect(published.map(({ version }) => version).sort()).toEqual([1, 2, 3, 4, 5, 6]);
    const [first, second] = await Promise.all(clients.map((client) => client.ok("GET /bundle")));
    expect(first).toMatchObject({
      release: 6,
      rules: expect.arrayContaining([expect.objectContaining({ type: "alias" })]),
    });
    expect(second).toEqual(first);

    const guess = { email: "who@example.com", password: "guess" };
    const guesses = Array.from({ length: 12 }, (_, index) =>
      clients[index % 2].send("POST /api/auth/sign-in", guess),
    );
    expect((await Promise.all(guesses)).filter(({ status }) => status === 429)).toHaveLength(2);

    const survivor = workers[1 - caught];
    survivor.child.kill("SIGTERM");
    expect(await survivor.done).toMatchObject({ code: 0, stderr: expect.not.stringContaining('"error"') });
  },
  240_000,
);
