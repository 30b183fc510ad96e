import { HOSTILE } from "../lib/testing/desk-log.ts";
import { bodyRows, downloaded, pick, send } from "./dashboard-helpers.ts";
import { expect, expectAccessible, test } from "./fixtures.ts";
import { visit } from "./visit.ts";

test("the overview leads with the answer, its bars open their rows, and filters follow", async ({
  page,
  sancho,
}) => {
  await send(sancho);
  await visit(page, sancho.url);
  const rate = page.getByRole("link", { name: /Mistake rate/ });
  await expect(rate).toContainText("43%");
  await expect(page.getByRole("heading", { name: /would absorb 50% of these mistakes/ })).toBeVisible();
  await expect(page.getByRole("link", { name: /^Review \d+ recommended/ })).toHaveAttribute(
    "href",
    "/rules?recommended=1",
  );
  await expect(
    page.getByText("Agents pass --status to desk list, which has no such flag. What worked was --state."),
  ).toBeVisible();
  await expectAccessible(page);

  await page
    .getByRole("region", { name: "Mistakes over time" })
    .locator(".recharts-bar-rectangle path")
    .first()
    .click();
  await expect(page).toHaveURL(/catalog\?period=2024-03-0[47]/);
  await page.goBack();
  await page.getByRole("link", { name: /No fix found/ }).click();
  await expect(bodyRows(page, "patterns")).toHaveCount(3);
  await page.goBack();

  await pick(page, "Period", "Undated");
  await expect(
    page.getByRole("region", { name: "Mistakes by session" }).locator(".recharts-bar-rectangle path").first(),
  ).toBeVisible();
  await pick(page, "Model", "beta");
  await expect(page.getByText("No calls match these filters")).toBeVisible();
  await pick(page, "Period", "All time");
  await expect(rate).toContainText("2 of 5 calls");
  await page.getByRole("link", { name: "Sessions", exact: true }).click();
  await expect(bodyRows(page, "sessions")).toHaveText([/thursday/]);
  await page.goBack();
  await expect(rate).toContainText("2 of 5 calls");

  await test.step("hostile log text stays text", async () => {
    await visit(page, `${sancho.url}/sessions`);
    await page.getByRole("link", { name: "undated" }).click();
    await page.locator("summary", { hasText: HOSTILE }).click();
    await expect(
      page.locator("pre", { hasText: `desk list: error: argument --state: invalid choice: '${HOSTILE}'` }),
    ).toBeVisible();
    await expect(page.locator("main img")).toHaveCount(0);
    await visit(page, `${sancho.url}/catalog?q=onerror`);
    await expect(bodyRows(page, "patterns")).toHaveText([new RegExp(HOSTILE.slice(0, 18))]);
    await expect(page.locator("main img")).toHaveCount(0);
    const csv = await downloaded(page, page.getByRole("link", { name: "Export CSV" }));
    expect(csv.trim().split("\r\n")).toEqual([
      expect.stringContaining("id,tool"),
      expect.stringContaining(",'--state,"),
    ]);
  });
});
