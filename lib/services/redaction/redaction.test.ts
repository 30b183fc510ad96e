import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test, vi } from "vitest";
import { sql } from "../../db/sql.ts";
import { digest } from "../../digest.ts";
import { readOwnCalls } from "../../logs/own-calls.ts";
import { createRedactor } from "../../logs/redact.ts";
import { tempDir } from "../../testing/cli.ts";
import { onOneDatabase, openTestDatabase, workbench } from "../../testing/database.ts";
import { postgresUrl } from "../../testing/postgres.ts";
import { jsonl } from "../../testing/read-logs.ts";
import { automaticBackup, backUpCatalog } from "../backup/automatic.ts";
import { restore } from "../backup/restore.ts";
import { writeSnapshot } from "../backup/write.ts";

const LOG = join(import.meta.dirname, "fixtures", "log.jsonl");
const SECRETS = ["Windmill7", "Barataria9", "Mambrino4", "helmet", "Clavileno3", "73019284", "Rucio2026"];

const unpacked = (path) => gunzipSync(readFileSync(path)).toString();

async function dump(db) {
  const path = join(tempDir(), "dump.gz");
  await writeSnapshot(db, path, { evidence: true });
  return unpacked(path);
}

function fileOf(records) {
  const path = join(tempDir(), "log.jsonl");
  writeFileSync(path, typeof records === "string" ? records : jsonl(records));
  return path;
}

const found = (text, words) => words.filter((word) => text.toLowerCase().includes(word.toLowerCase()));
const shell = (id, command, output = "") => ({ session: "s", id, command, output, exitCode: 0 });

test("what version 0.1 stored is redacted again, and its log then counts nothing twice under any key", async () => {
  vi.stubEnv("SANCHO_HOME", tempDir());
  const sancho = workbench(await openTestDatabase(postgresUrl ? "postgres" : "embedded"));
  onTestFinished(sancho.db.close);
  await restore(sancho.context, join(import.meta.dirname, "fixtures", "backup-0.1.gz"));
  const log = readFileSync(LOG, "utf8");
  const read = readOwnCalls(log.trim().split("\n").map(JSON.parse)).calls;
  const digests = [
    ...["Windmill7", "Clavileno3", "Rucio2026"].map((secret) => digest(secret, 8)),
    ...read
      .filter((call) => call.id !== "c5" && JSON.stringify(call).includes("REDACTED"))
      .map(({ key }) => key),
  ];
  expect(found(await dump(sancho.db), [...SECRETS, ...digests]).length).toBeGreaterThan(15);
  await backUpCatalog(sancho.db);
  const { path } = await automaticBackup(sancho.db);
  expect(found(unpacked(path), SECRETS)).not.toEqual([]);
  const counts = async () => (await sancho.catalog()).map(({ id, count }) => `${id} ${count}`).sort();
  const patterns = await counts();

  await sancho.settle();
  expect(found((await dump(sancho.db)) + unpacked(path), [...SECRETS, ...digests])).toEqual([]);
  expect(await counts()).toEqual(patterns);
  expect(await sancho.import(fileOf(log))).toMatchObject({ calls: 12, newCalls: 0 });

  await sancho.api("PATCH /settings", { redactTerms: ["Toboso", "dulcinea"] });
  const lessSettings = async () => (await dump(sancho.db)).replace(/.*redactTerms\\": \[.*/, "");
  expect(found(await lessSettings(), ["toboso", "dulcinea"])).toEqual([]);
  expect(await sancho.catalog()).toHaveLength(patterns.length);

  vi.stubEnv("SANCHO_REDACTION_KEY", "another");
  const grown = `${log}${log.split("\n")[5]}\n`;
  expect(await sancho.import(fileOf(grown))).toMatchObject({ calls: 13, newCalls: 1, sessions: 4 });
  expect(found(await lessSettings(), [...SECRETS, ...digests, "toboso"])).toEqual([]);
});

onOneDatabase("a secret", (sancho) => {
  const named = shell("named", "deploy --password 'Tilt@Giants!'");
  const echo = (id) => shell(id, "tail deploy.log", "refused: Tilt@Giants!");

  test.each([
    ["batch", (records) => sancho.send(records)],
    ["file", (records) => sancho.import(fileOf(records))],
  ])("is taken out of the %s before and the one after", async (_, send) => {
    for (const record of [echo("before"), named, echo("after"), echo("before")]) await send([record]);
    expect(await dump(sancho.db)).not.toContain("Giants");
    expect(await sancho.db.prisma.call.count()).toBe(3);
  });

  test("is taken out of a call that its reader had let go", async () => {
    const between = Array.from({ length: 600 }, (_, n) => shell(`c${n}`, "ls", " ".repeat(600)));
    await sancho.import(fileOf([echo("first"), ...between, named]));
    expect(await dump(sancho.db)).not.toContain("Giants");
  });

  test("is taken out of a runtime's other decisions", async () => {
    const decision = (id, argv) => ({
      ...{ id, time: "2026-03-02T10:00:00Z", catalog: "", release: 0, adapter: "wrapper", runtime: "ci" },
      ...{
        call: { argv: createRedactor().json(argv) },
        outcome: "pass",
        steps: [],
        result: { status: "ok" },
      },
    });
    for (const [at, word] of ["open", "--password", "close"].entries())
      await sancho.api("POST /decisions", {
        decisions: [decision(`decision${at}`, ["safe", word, "Giants7"])],
      });
    expect(await sancho.db.prisma.decision.count()).toBe(3);
    expect(await dump(sancho.db)).not.toContain("Giants");
  });

  test("leaves calls apart that differ only in it, and repeats too", async () => {
    const login = (password) => ({ session: "s", command: `login --password ${password}`, exitCode: 1 });
    for (const password of ["Giants1", "Giants2", "Giants1"]) await sancho.send([login(password)]);
    expect(await sancho.db.prisma.call.count()).toBe(2);
    const repeats = Array(1002).fill({ ...login("Giants3"), session: "long" });
    expect(await sancho.import(fileOf(repeats))).toMatchObject({ newCalls: 1002 });
  });

  test("gives the same keys, sessions, tools and fingerprints under every key", async () => {
    const token = `ghp_${"a1B2".repeat(9)}`;
    const records = [
      {
        session: `run ${token}`,
        command: `${token} x`,
        exitCode: 127,
        output: `sh: ${token}: command not found`,
      },
      { session: "s", command: `ls --${token}`, exitCode: 2, output: `ls: unrecognized option '--${token}'` },
    ];
    const identities = () =>
      sancho.db.rows(sql`SELECT key FROM calls UNION SELECT id FROM sessions UNION SELECT id FROM tools
        UNION SELECT id FROM fingerprints UNION SELECT id FROM patterns ORDER BY 1`);
    const first = await sancho.import(fileOf(records));
    expect(first.mistakes).toBeGreaterThan(0);
    const before = await identities();
    await sancho.api("DELETE /imports/{id}", { id: first.id });
    vi.stubEnv("SANCHO_REDACTION_KEY", "another");
    await sancho.import(fileOf(records));
    expect(await identities()).toEqual(before);
  });
});
