import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { spoolFolder } from "../lib/adapters/spool-files.ts";
import {
  createPostgres,
  DELETE_EVERY_ROW,
  postgresUrl,
  quickestDatabase,
  runOn,
} from "../lib/testing/postgres.ts";
import { startServer } from "../lib/testing/server.ts";

async function emptied(warm) {
  warm.url ??= await createPostgres();
  warm.server ??= await startServer({ env: { DATABASE_URL: warm.url }, remote: true });
  const { home, url } = warm.server;
  // What the last test left must have arrived before it can be deleted. A segment goes once it is stored.
  const spool = spoolFolder(join(home, "sancho"));
  await expect.poll(() => (existsSync(spool) ? readdirSync(spool) : [])).toEqual([]);
  await expect.poll(async () => (await (await fetch(`${url}/api/v1/status`)).json()).pendingSince).toBeNull();
  for (const name of readdirSync(home)) rmSync(join(home, name), { recursive: true, maxRetries: 3 });
  await runOn(warm.url, DELETE_EVERY_ROW);
  return warm.server;
}

/**
 * `sancho` is a server with an empty catalog and home; `demo` is one with the demo, shared by
 * the tests that only read. Every test fails on a console error or a request to another host.
 */
export const test = base.extend({
  /** Where there is a Postgres, `sancho` uses it unless this is set: pages then meet both databases. */
  embedded: [false, { option: true }],
  sancho: async ({ embedded, warm }, provide) => {
    if (postgresUrl && !embedded) return provide(await emptied(warm));
    const server = await startServer();
    await provide(server);
    await server.stop();
  },
  /** Starting a server and loading its pages takes as long as most tests, so a worker's tests take turns with one. */
  warm: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, provide) => {
      const warm = {};
      await provide(warm);
      await warm.server?.stop();
    },
    { scope: "worker" },
  ],
  demo: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, provide) => {
      const server = await startServer({ args: ["--demo"], env: await quickestDatabase() });
      await provide(server);
      await server.stop();
    },
    { scope: "worker", timeout: 120_000 },
  ],
  /** Console messages that a test provokes on purpose, such as the browser's note of a 409. */
  expectedErrors: [null, { option: true }],
  page: async ({ page, expectedErrors }, provide) => {
    const complaints = [];
    page.on("console", (message) => {
      const loud = message.type() === "error" || message.type() === "warning";
      if (loud && !expectedErrors?.test(message.text())) complaints.push(message.text());
    });
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("request", (request) => {
      if (!/^(http:\/\/(127\.0\.0\.1|localhost):|data:|blob:)/.test(request.url()))
        complaints.push(request.url());
    });
    await provide(page);
    expect(complaints).toEqual([]);
  },
});

export { expect };

// The themes differ in colours alone, so the other rules are checked once.
const COLOUR_RULES = ["color-contrast", "link-in-text-block"];

export async function expectAccessible(page) {
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const { violations } = await new AxeBuilder({ page })
      // No page has frames, and describing what passed takes longer than checking it.
      .setLegacyMode()
      .options({ resultTypes: ["violations"], ...(colorScheme === "dark" && { runOnly: COLOUR_RULES }) })
      .analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html.slice(0, 200)}`),
    );
    expect(found, `${page.url()} in the ${colorScheme} theme`).toEqual([]);
  }
}
