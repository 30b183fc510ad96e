import fc from "fast-check";
import { createElement } from "react";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { Figure } from "../../components/ui/figure.tsx";
import { Link } from "../../components/ui/link.tsx";
import { emptyDatabase, openTestDatabase, workbench } from "../testing/database.ts";
import { figuresIn, linkedFigures, partsOf, renderPage, rowsIn } from "../testing/pages.ts";
import { postgresUrl } from "../testing/postgres.ts";
import { randomHistory, replay } from "../testing/random-history.ts";
import { parseFilter } from "./filter.ts";
import { recommendedQueue, triageQueue } from "./review-queue.ts";
import { ruleCounts, ruleList } from "./rule-list.ts";
import { ruleSavings } from "./rule-savings.ts";
import { triageCounts } from "./triage-counts.ts";

let sancho;
beforeAll(async () => {
  sancho = workbench(await openTestDatabase(postgresUrl ? "postgres" : "embedded"));
});
afterAll(() => sancho.db.close());

vi.mock("../../app/context.ts", () => ({ pageContext: async () => sancho.context }));
vi.mock("next/headers", () => ({ headers: async () => new Headers({ host: "localhost" }) }));
// A chart is drawn in the browser, so here each bar that has any height is a link.
vi.mock("../../components/charts/step-chart.tsx", () => ({
  StepChart: ({ steps, series }) =>
    steps.map(({ href, values }) => {
      const value = sum(series.map(({ key }) => values[key] ?? 0));
      return (
        value > 0 && createElement(Link, { href, key: href }, createElement(Figure, { name: measure, value }))
      );
    }),
}));

let measure = "mistakes";
const sum = (values) => values.reduce((all, value) => all + value, 0);
const total = (html, name) => sum(figuresIn(html).map((figure) => (figure.name === name ? figure.value : 0)));
const section = (html, name) =>
  new RegExp(`<section aria-label="${name}".*?</section>`, "s").exec(html)?.[0] ?? "";

/** What the rows that a link opens come to. */
async function behind({ href, name }, from, render) {
  const { pathname, searchParams } = new URL(href, "http://sancho");
  const [, list, id] = pathname.split("/");
  const html = await render(href);
  if (list === "patterns") {
    const items = [];
    for (let page = 1, more = true; more; page++) {
      const shown =
        page === 1 ? html : await render(href.replace(/#.*/, "").replace(/\?|$/, `?page=${page}&`));
      const found = partsOf(shown, /<li class="flex flex-col gap-2 px-4 py-3">.*?<\/p>/gs).filter(
        (item) => !items.includes(item),
      );
      items.push(...found);
      more = found.length >= 5;
    }
    const expired = Number(/Not listed: (\d+) mistake/.exec(html)?.[1] ?? 0);
    if (name === "mistakes") return items.length + expired;
    // Expired calls have no rows, and the page says so.
    if (expired > 0) return figuresIn(html).find((figure) => figure.name === name).value;
    return name === "sessions"
      ? new Set(partsOf(items.join(), /\/sessions\/\w+/g)).size
      : total(items.join(), name);
  }
  if (list === "sessions" && id) {
    const within = !from.startsWith(pathname) && section(html, "Within the filter");
    const [timeline = ""] = partsOf(html, /<ol aria-label="Timeline".*/gs);
    if (within) return total(within, name);
    if (name === "calls") return partsOf(timeline, /<li id="call-/g).length;
    if (name === "failed") return partsOf(timeline, /text-xs">Failed · /g).length;
    if (name === "absorbed") return partsOf(timeline, />Absorbed</g).length;
    return name === "mistaken"
      ? partsOf(timeline, /aria-label="(Mistake|Refused)"/g).length
      : total(timeline, name);
  }
  if (list === "trials") return total(section(html, "Tasks"), name);
  if (list === "rules" && id) {
    const backtest = html.replace(section(html, "Patterns"), "");
    expect(total(section(html, "Patterns"), "handled"), href).toBe(total(backtest, "handled"));
    return total(backtest, name);
  }
  // Its own figures are followed in their turn.
  if (list === "imports") return figuresIn(html).find((figure) => figure.name === name)?.value ?? 0;
  const counted = {
    catalog: searchParams.has("cause") ? "failures" : "patterns",
    sessions: "sessions",
    rules: "rules",
  }[list];
  const rows = rowsIn(html);
  if (name === counted) return rows.length;
  const [foot = ""] = partsOf(html, /<tfoot.*?<\/tfoot>/gs);
  expect(total(foot, name), `the total of ${name} on ${href}`).toBe(total(rows.join(), name));
  return total(rows.join(), name);
}

/** The counts on tabs and buttons, whose lists are not tables. */
async function expectCounts(params) {
  const { context } = sancho;
  for (const [tab, count] of Object.entries(await triageCounts(context, params, "Owner")))
    expect((await triageQueue(context, params, tab, "Owner")).items, tab).toHaveLength(count);
  const { recommended, ...tabs } = await ruleCounts(context, params);
  for (const [tab, count] of Object.entries(tabs))
    expect((await ruleList(context, { params: { ...params, tab }, all: true })).rows, tab).toHaveLength(
      count,
    );
  const { toReview } = await ruleSavings(context, parseFilter(params));
  const { items } = await recommendedQueue(context, params);
  expect([recommended, toReview]).toEqual([items.length, items.length]);
}

const filters = fc.record(
  {
    tool: fc.constantFrom("desk", "kiln", "git"),
    project: fc.constantFrom("api", "web"),
    model: fc.constantFrom("alpha", "beta"),
    period: fc.constantFrom("undated", "2024-03-05", "2024-03-04..2024-03-06", "30d"),
  },
  { requiredKeys: [] },
);

test("on random logs and filters, each figure equals the rows that its link opens", async () => {
  const followed = new Set();
  const property = fc.asyncProperty(randomHistory, filters, async (history, filter) => {
    await emptyDatabase(sancho.db);
    await replay(sancho, history);
    for (const params of [{}, filter]) await expectCounts(params);
    const pages = new Map();
    const render = (url) => pages.get(url) ?? pages.set(url, renderPage(url)).get(url);
    const query = `?${new URLSearchParams(filter)}`;
    const [one] = Object.entries(filter);
    const wanted = ["", query, `?${new URLSearchParams(one && [one])}`].flatMap((each) =>
      ["/", "/catalog", "/sessions", "/tools"].map((path) => path + each),
    );
    wanted.push(`/imports${query}`, "/rules", "/trials");
    const desk = await sancho.db.prisma.tool.findUnique({ where: { name: "desk" } });
    const waiting = new Set([
      ...wanted,
      `/tools/${desk.id}${query}`,
      "/catalog?tab=failures",
      `/catalog${query}&tab=failures`,
      "/settings?tab=projects",
      "/tools?tab=verbose",
      `/tools${query}&tab=verbose`,
      `/releases/1${query}`,
    ]);
    for (const from of waiting) {
      for (const figure of linkedFigures(await render(from))) {
        const what = `${figure.name} on ${from}, which opens ${figure.href}`;
        expect(await behind(figure, from, render), what).toBe(figure.value);
        followed.add(`${from.split(/[/?]/)[1]} ${figure.name}`);
        if (wanted.includes(from) && /^\/\w+\//.test(figure.href)) waiting.add(figure.href);
      }
    }
    for (measure of ["retries", "tokens"]) {
      const [chart = ""] = partsOf(
        await render(`/${query}&measure=${measure}`),
        /<section aria-label="Mistakes (over|by).*?<\/section>/gs,
      );
      for (const figure of linkedFigures(chart))
        expect(await behind(figure, "/", render), figure.href).toBe(figure.value);
    }
    measure = "mistakes";
  });
  const seed = Number(process.env.SANCHO_TEST_SEED ?? 1);
  await fc.assert(property, { seed, numRuns: process.env.SANCHO_TEST_SLOW ? 30 : 2, endOnFailure: true });
  expect([...followed]).toEqual(
    expect.arrayContaining([
      " wasted",
      "catalog tokens",
      "patterns retries",
      "sessions mistaken",
      "tools output",
      "imports mistakes",
      "releases retries",
      " absorbs",
      " spent",
      "catalog failures",
      "settings calls",
      "rules handled",
      "rules hits",
      "rules calls",
      "trials absorbed",
      "trials failed",
    ]),
  );
}, 1_800_000);
