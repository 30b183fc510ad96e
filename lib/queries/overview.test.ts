import { parse } from "csv-parse/sync";
import { beforeEach, expect, test } from "vitest";
import { onEachDatabase } from "../testing/database.ts";
import { DESK_CALLS, DESK_HELP, RIGHT, session, WRONG } from "../testing/desk-log.ts";
import { agentRates } from "./agent-rates.ts";
import { catalogList } from "./catalog-list.ts";
import { categoryTotals } from "./category-totals.ts";
import { costliestPatterns } from "./costliest-patterns.ts";
import { CSV_LISTS } from "./csv-lists.ts";
import { failureList } from "./failure-list.ts";
import { featureRequests } from "./feature-requests.ts";
import { parseFilter } from "./filter.ts";
import { filterChoices } from "./filter-choices.ts";
import { findAnything } from "./find-anything.ts";
import { mistakeRate } from "./mistake-rate.ts";
import { mistakesOverTime } from "./mistakes-over-time.ts";
import { patternTrends } from "./pattern-trends.ts";
import { retryChains } from "./retry-chains.ts";
import { ruleSavings } from "./rule-savings.ts";
import { sessionList } from "./session-list.ts";
import { sessionTimeline } from "./session-timeline.ts";
import { toolList } from "./tool-list.ts";
import { unpublishedCount } from "./unpublished.ts";
import { verboseCommands } from "./verbose-commands.ts";

const sum = (values) => values.reduce((all, value) => all + value, 0);

onEachDatabase("the dashboard's queries", (sancho) => {
  const chart = (read, params = {}, ...rest) => read(sancho.context, parseFilter(params), ...rest);
  const rows = async (list, params = {}) => (await list(sancho.context, { params })).rows;
  const overTime = async (params) => chart(mistakesOverTime, params, (await chart(mistakeRate, params)).days);
  const timeline = async (name, params = {}) =>
    sessionTimeline(sancho.context, (await rows(sessionList, { q: name }))[0].id, params);

  beforeEach(() => sancho.send(DESK_CALLS));

  test("every chart and list gives the same totals under each filter", async () => {
    const cases = [
      [{}, 14, 6, 3],
      [{ tool: "desk" }, 10, 6, 3],
      [{ tool: "git" }, 3, 0, 3],
      [{ project: "web" }, 4, 1, 1],
      [{ model: "beta" }, 5, 2, 1],
      [{ period: "2024-03-04..2024-03-06" }, 4, 1, 1],
      [{ period: "2024-03-07" }, 5, 2, 1],
      [{ period: "undated" }, 5, 3, 1],
      [{ period: "7d" }, 0, 0, 0],
      [{ tool: "'; DROP TABLE tools; --" }, 0, 0, 0],
    ];
    for (const [params, calls, mistakes, sessions] of cases) {
      const rate = await chart(mistakeRate, params);
      const found = {
        calls: [
          rate.calls,
          sum((await chart(agentRates, params, "model")).map((each) => each.calls)),
          sum((await rows(toolList, params)).map((each) => each.calls)),
        ],
        mistakes: [
          rate.mistaken,
          sum((await chart(categoryTotals, params)).map((each) => each.mistakes)),
          sum(await chart(retryChains, params)),
          sum((await rows(catalogList, params)).map((each) => each.count)),
        ],
        sessions: (await rows(sessionList, params)).length,
      };
      expect(found, JSON.stringify(params)).toEqual({
        calls: Array(3).fill(calls),
        mistakes: Array(4).fill(mistakes),
        sessions,
      });
    }
  });

  test("each bar of the retry chains leads to its own mistakes", async () => {
    const chains = await chart(retryChains);
    expect(chains).toEqual([3, 2, 1, 0, 0, 0]);
    for (const [length, count] of chains.entries()) {
      expect(sum((await rows(catalogList, { retries: String(length) })).map((row) => row.count))).toBe(count);
    }
  });

  test("old logs are charted over their own days, and undated ones by session", async () => {
    const mistakes = ({ steps }) => steps.map((step) => sum(step.amounts.map((each) => each.mistakes)));
    expect(mistakes(await overTime({}))).toEqual([1, 0, 0, 2]);
    const undated = await overTime({ period: "undated" });
    expect([undated.by, mistakes(undated)]).toEqual(["session", [3]]);
    const [top] = await rows(catalogList);
    expect(await chart(patternTrends, {}, [top.id])).toEqual({ [top.id]: [1, 0, 0, 1] });
  });

  test("the charts lose the mistakes of a deleted session", async () => {
    const [{ id }] = await rows(sessionList, { period: "undated" });
    await sancho.api("DELETE /sessions/{id}", { id });
    expect(sum(await chart(retryChains))).toBe(3);
  });

  test("rules count as unpublished when a release would add or remove them", async () => {
    const { id } = (await sancho.rules()).find((rule) => rule.recommended);
    const counts = [];
    for (const [route, input] of [
      ["POST /rules/approve", { ids: [id] }],
      ["POST /releases", {}],
      ["POST /rules/retire", { ids: [id] }],
    ]) {
      await sancho.api(route, input);
      counts.push(await unpublishedCount(sancho.context));
    }
    expect(counts).toEqual([1, 0, 1]);
  });

  test("a release is marked, and the trend compares halves", async () => {
    await sancho.api("POST /rules/approve", { recommended: true });
    await sancho.api("POST /releases", {});
    expect((await chart(mistakeRate)).trend).toBeNull();
    await sancho.send([
      ...session("then", "2024-03-05", Array(31).fill(RIGHT)),
      ...session("now", new Date().toISOString().slice(0, 10), Array(40).fill(RIGHT)),
    ]);
    expect((await chart(mistakeRate)).trend).toMatchObject({
      before: { calls: 40, mistaken: 3 },
      after: { calls: 40, mistaken: 0 },
    });
    expect((await overTime({})).steps.at(-1).releases).toEqual([1]);
  });

  test("savings move from recommended to approved, and follow the filter", async () => {
    expect(await chart(ruleSavings)).toMatchObject({ recommended: { absorbed: 3 }, hints: { answered: 2 } });
    expect((await chart(ruleSavings, { model: "beta" })).recommended.absorbed).toBe(1);
    await sancho.api("POST /rules/approve", { recommended: true });
    expect(await chart(ruleSavings)).toMatchObject({
      recommended: { rules: [] },
      approved: { absorbed: 3 },
      unpublished: true,
    });
    await sancho.api("POST /releases", {});
    expect((await chart(ruleSavings)).unpublished).toBe(false);
  });

  test("charts follow a pattern's category, and the costliest leave out what is dismissed", async () => {
    const [top] = await costliestPatterns(sancho.context, {});
    expect(top).toMatchObject({ token: "--status", replacement: "--state", count: 3, retries: 4 });
    await sancho.api("POST /patterns/categorise", { ids: [top.id], category: "escaping" });
    expect((await chart(categoryTotals)).find((each) => each.category === "escaping").mistakes).toBe(3);
    for (const params of [{}, { model: "beta" }, { period: "undated" }]) {
      const amounts = (await overTime(params)).steps.flatMap((step) => step.amounts);
      expect(amounts.map(({ category }) => category)).toContain("escaping");
    }
    await sancho.api("POST /patterns/review", { ids: [top.id], review: "dismissed", reason: "Not ours" });
    expect((await costliestPatterns(sancho.context, {})).map((row) => row.id)).not.toContain(top.id);
  });

  test("a list takes any search, sort and page without failing", async () => {
    expect((await rows(catalogList, { q: "DESK  --status" })).map((row) => row.token)).toEqual(["--status"]);
    expect(await rows(catalogList, { q: "%" })).toEqual([]);
    expect((await rows(sessionList, { sort: "-name" })).map((row) => row.name)).toEqual([
      "undated",
      "thursday",
      "monday",
    ]);
    const odd = await catalogList(sancho.context, {
      params: { sort: "constructor", page: "900", layer: "x" },
    });
    expect([odd.page, odd.total, odd.rows.length]).toEqual([1, 4, 4]);
  });

  test("an export holds every page, and no formula", async () => {
    await sancho.send(
      Array.from({ length: 60 }, (_, index) => session(`=run${index}`, null, [RIGHT])).flat(),
    );
    expect((await rows(sessionList, { q: "=run", page: "2" })).length).toBe(10);
    const exported = parse(await CSV_LISTS.sessions(sancho.context, { params: { q: "=run" }, all: true }), {
      bom: true,
      columns: true,
    });
    expect(exported.filter((row) => row.name.startsWith("'=run")).length).toBe(60);
  });

  test("a timeline gathers a chain across other calls, and opens on the page of a call", async () => {
    const { entries } = await timeline("monday");
    expect(entries.map((calls) => calls.map((call) => call.number))).toEqual([[1, 3], [2], [4]]);
    await sancho.send(
      session("long", "2024-03-08", [
        ...Array(250).fill({ command: "git status", exitCode: 0 }),
        WRONG,
        RIGHT,
      ]),
    );
    const [[mistake, fix]] = (await timeline("long", { tab: "mistakes" })).entries;
    expect([mistake.number, fix.fixes]).toEqual([251, true]);
    expect(await timeline("long", { call: String(fix.rowId) })).toMatchObject({ page: 3, total: 251 });
  });

  test("failures, feature requests, verbose commands and search find their rows", async () => {
    await sancho.api("POST /contracts", { tool: "desk", files: [{ name: "help.txt", text: DESK_HELP }] });
    expect(await rows(failureList)).toMatchObject([{ tool: "cat", count: 1 }]);
    expect((await rows(featureRequests)).find((row) => row.token === "teleport").markdown).toContain(
      "desk teleport 7",
    );
    expect((await rows(verboseCommands))[0]).toMatchObject({ tool: "git", command: "log" });
    expect(await findAnything(sancho.context, "status")).toMatchObject({
      patterns: [{ token: "--status" }],
      tools: [],
    });
    expect(await filterChoices(sancho.context)).toMatchObject({
      models: ["beta", "alpha"],
      projects: ["api", "web"],
    });
  });
});
