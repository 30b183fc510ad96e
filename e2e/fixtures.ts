import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";
import { quickestDatabase } from "../lib/testing/postgres.ts";
import { startServer } from "../lib/testing/server.ts";

/**
 * `sancho` is a server of the test's own, with an empty catalog; `demo` is one with the demo, shared by
 * the tests that only read. Every test fails on a console error or a request to another host.
 */
export const test = base.extend({
  /** Where there is a Postgres, `sancho` uses it unless this is set: pages then meet both databases. */
  embedded: [false, { option: true }],
  sancho: async ({ embedded }, provide) => {
    const env = embedded ? {} : await quickestDatabase();
    const server = await startServer({ env });
    await provide(server);
    await server.stop();
  },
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
