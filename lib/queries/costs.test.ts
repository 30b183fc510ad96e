import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { sql } from "../db/sql.ts";
import { tempDir } from "../testing/cli.ts";
import { onEachDatabase } from "../testing/database.ts";
import { jsonLines, RIGHT, session, WRONG } from "../testing/desk-log.ts";
import { catalogList } from "./catalog-list.ts";
import { parseFilter } from "./filter.ts";
import { importList } from "./import-list.ts";
import { mistakeRate } from "./mistake-rate.ts";
import { patternExample } from "./pattern-examples.ts";
import { toolList } from "./tool-list.ts";
import { verboseCommands } from "./verbose-commands.ts";

const HELP = { command: "desk list --help", exitCode: 0, output: "usage: desk list" };
const SCHEMA = {
  type: "object",
  properties: { title: { type: "string" }, id: {} },
  additionalProperties: false,
};
const chart = (input, more) => ({
  server: "sheets",
  tool: "chart",
  input: { id: "CH-7", ...input },
  output: "done",
  ...more,
});

onEachDatabase("what the pages state", (sancho) => {
  const rows = async (list, params = {}) => (await list(sancho.context, { params })).rows;

  test("the fix is a retry and no waste, and a call that waited an hour costs half a minute", async () => {
    const timed = (call, durationMs) => ({ ...call, durationMs });
    await sancho.send(
      session("a", "2024-03-04", [timed(WRONG, 3_600_000), timed(HELP, 500), timed(RIGHT, 9000)]),
    );
    expect(await rows(catalogList)).toMatchObject([{ count: 1, retries: 2, wasted: 2, durationMs: 30_500 }]);
  });

  test("what only the contract shows is Sancho's finding, costs nothing, and joins its import's total", async () => {
    await sancho.send([
      ...session("a", "2024-03-04", [
        chart({ titel: "Sales" }, { isError: false }),
        chart({ title: "Sales" }, { isError: false }),
      ]),
      ...session("b", "2024-03-04", [WRONG]),
    ]);
    expect(await rows(importList)).toMatchObject([{ calls: 3, mistakes: 1 }]);
    const text = JSON.stringify({ tools: [{ name: "chart", inputSchema: SCHEMA }] });
    await sancho.api("POST /contracts", { tool: "sheets", files: [{ name: "tools.json", text }] });
    const [loud, silent] = await rows(catalogList);
    expect(silent).toMatchObject({ token: "titel", retries: 1, wasted: 0, tokens: 0, durationMs: 0 });
    expect(await patternExample(sancho.context, silent.id)).toMatchObject({ printed: false });
    expect(await patternExample(sancho.context, loud.id)).toMatchObject({ printed: true });
    expect(await rows(importList)).toMatchObject([{ calls: 3, mistakes: 2 }]);
  });

  test("output that the harness saved to a file is not charged", async () => {
    const preview = "<persisted-output>\nOutput too large (900KB). Full output saved to: out.txt".padEnd(
      400,
      ".",
    );
    const line = (type, block) => ({
      type,
      sessionId: "s",
      uuid: type,
      message: { role: type, content: [block] },
    });
    const file = join(tempDir(), "s.jsonl");
    writeFileSync(
      file,
      jsonLines([
        line("assistant", { type: "tool_use", id: "toolu_1", name: "Bash", input: { command: "git log" } }),
        line("user", { type: "tool_result", tool_use_id: "toolu_1", content: preview }),
      ]),
    );
    await sancho.import(file);
    expect(await rows(verboseCommands)).toMatchObject([{ command: "log", tokens: 100 }]);
  });

  test("a trend that chance explains is no change", async () => {
    const day = (date, wrong) =>
      session(date, date, [...Array(wrong).fill(WRONG), ...Array(50 - wrong).fill(RIGHT)]);
    await sancho.send([...day("2024-03-04", 2), ...day("2024-03-05", 3)]);
    expect((await mistakeRate(sancho.context, parseFilter({}))).trend.change).toBe("unclear");
  });

  test("an import whose sender went quiet is shown as interrupted, and goes on if it comes back", async () => {
    const { id } = await sancho.api("POST /imports", { label: "logs" });
    await sancho.db.run(sql`UPDATE imports SET active_at = now() - interval '1 minute'`);
    expect(await rows(importList, { q: "interrupted" })).toMatchObject([{ status: "interrupted" }]);
    expect(await sancho.api("GET /imports/{id}", { id })).toMatchObject({ stalled: true });
    await sancho.api("POST /imports/{id}/reuse", { id, sources: [] });
    expect(await rows(importList)).toMatchObject([{ status: "reading" }]);
  });

  test("a search finds the labels that a row shows", async () => {
    await sancho.send(session("a", "2024-03-04", [WRONG, RIGHT]));
    expect(await rows(catalogList, { q: "Unknown flag naming new" })).toHaveLength(1);
    expect(await rows(catalogList, { q: "missing argument" })).toHaveLength(0);
    expect(await rows(toolList, { q: "program" })).toHaveLength(1);
  });
});

test.each(["2026-02-30", "2026-03-01..2026-03-02..2026-03-03", "0d", "soon"])("%s is no period", (period) => {
  expect(parseFilter({ period }).days).toBeNull();
});
