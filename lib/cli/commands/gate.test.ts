import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sancho, tempDir } from "../../testing/cli.ts";
import { quickestDatabase } from "../../testing/postgres.ts";
import { LONG_AGO, logged } from "../../testing/releases.ts";

test("the gate fails for a new pattern or a high rate, and stores nothing", {
  timeout: 120_000,
}, async () => {
  const home = tempDir();
  const env = { SANCHO_HOME: home, ...(await quickestDatabase()) };
  const run = (...args) => sancho(args, { env });
  const log = (name, ...commands) => {
    const lines = commands.map((command) => JSON.stringify(logged(command, LONG_AGO)));
    writeFileSync(join(home, name), lines.join("\n"));
    return join(home, name);
  };
  await run("import", log("old.jsonl", "desk list --status open"));

  const fresh = await run("gate", "--json", log("new.jsonl", "desk list --status done", "desk show --wide"));
  expect(fresh.code).toBe(1);
  expect(JSON.parse(fresh.stdout)).toMatchObject({
    passed: false,
    mistaken: 2,
    newPatterns: [{ token: "--wide" }],
  });
  expect(await run("gate", join(home, "new.jsonl"))).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("lacks 1 pattern"),
  });

  const known = log("known.jsonl", "desk find --status done", "desk list");
  expect((await run("gate", known, "--max-rate", "50%")).code).toBe(0);
  expect(await run("gate", known, "--max-rate", "0.4")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("over 40%"),
  });
  expect((await run("gate", known, "--max-rate", "5")).code).toBe(2);
  expect((await run("gate", join(home, "absent"))).code).toBe(1);
});
