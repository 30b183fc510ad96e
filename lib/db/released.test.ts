import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { digest } from "../digest.ts";
import { readRulesFile } from "../exports/yaml.ts";
import { decide } from "../runtime/decide.ts";
import { readBundle } from "../runtime/schema.ts";
import { restore } from "../services/backup/restore.ts";
import { tidyUp } from "../services/catch-up.ts";
import { mistakeDays } from "../services/patterns/mistake-days.ts";
import { openTestDatabase, workbench } from "../testing/database.ts";
import { postgresUrl } from "../testing/postgres.ts";
import { listMigrations } from "./migrate.ts";
import { sql } from "./sql.ts";

// Each folder holds what one released version wrote from the demo. Add one for a new format; never change one.
const FIXTURES = join(import.meta.dirname, "fixtures");
const VERSIONS = readdirSync(FIXTURES).sort();

for (const version of VERSIONS) {
  const read = (name) => readFileSync(join(FIXTURES, version, name), "utf8");

  test(`the migrations of ${version} are unchanged`, () => {
    const now = Object.fromEntries(listMigrations().map(({ name, script }) => [name, digest(script, 64)]));
    expect(now).toMatchObject(JSON.parse(read("migrations.json")));
  });

  test(`the bundle and the YAML of ${version} open whole`, () => {
    const bundle = readBundle(read("rules.json"));
    expect(bundle.rules).toEqual(JSON.parse(read("rules.json")).rules);
    expect(readRulesFile(read("rules.yaml")).rules).toEqual(
      bundle.rules.map(({ revision: _, ...rule }) => rule),
    );
    const { argv } = decide(bundle, { argv: ["tracker", "issue", "list", "--status", "Done", "--no-pager"] });
    expect(argv).toEqual(["tracker", "issue", "list", "--state", "completed"]);
  });

  // Every later version's migrations run over the oldest, so that one meets both databases.
  const both = version === VERSIONS[0] || process.env.SANCHO_TEST_SLOW;
  test.each(postgresUrl ? ["postgres", ...(both ? ["embedded"] : [])] : ["embedded"])(
    `the database of ${version} opens whole, on %s`,
    async (kind) => {
      const sancho = workbench(await openTestDatabase(kind));
      onTestFinished(sancho.db.close);
      await restore(sancho.context, join(FIXTURES, version, "backup.gz"));
      const rolledUp = (rows) => sancho.db.rows(sql`SELECT * FROM (${rows}) d ORDER BY 1, 2, 3, 4`);
      const days = await rolledUp(sql`SELECT * FROM mistake_days`);
      expect(days.length).toBeGreaterThan(0);
      expect(days).toEqual(await rolledUp(mistakeDays(sql`true`)));
      // The order follows each pattern's cost, which a later Sancho may count better.
      const byId = (patterns) => patterns.toSorted((a, b) => a.id.localeCompare(b.id));
      expect(byId(await sancho.catalog())).toMatchObject(byId(JSON.parse(read("catalog.json"))));

      const knewNoProjects = version.startsWith("0.1");
      if (knewNoProjects)
        await sancho.db.run(sql`UPDATE calls SET project = '/shop/.worktrees/' || session_id`);

      // A later diagnosis may move mistakes, but never what people decided.
      await tidyUp(sancho.db);
      await sancho.settle();
      const calls = await sancho.db.prisma.call.count();
      if (knewNoProjects)
        expect((await sancho.api("GET /projects")).items).toMatchObject([{ id: "/shop", calls }]);
      const cheapest = await sancho.db.prisma.failure.aggregate({ _min: { tokens: true } });
      expect(cheapest._min.tokens).toBeGreaterThan(0);
      expect((await sancho.api("GET /releases/export")).text).toBe(read("rules.json"));
      const approved = (await sancho.rules()).filter(({ status }) => status === "approved");
      expect(approved.map(({ id }) => id).sort()).toEqual(
        JSON.parse(read("rules.json")).rules.map(({ id }) => id),
      );
    },
  );
}
