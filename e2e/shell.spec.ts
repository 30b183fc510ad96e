import { expect, expectAccessible, test } from "./fixtures.ts";
import { visit } from "./visit.ts";

test("keys go to a page, list themselves, and find anything", async ({ page, demo }) => {
  await visit(page, demo.url);
  for (const key of "gc") await page.keyboard.press(key);
  await expect(page.getByRole("table", { name: "patterns" })).toBeVisible();
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Next row");
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  await page.keyboard.press("ControlOrMeta+k");
  await page.keyboard.type("tracker");
  for (const group of ["Tools", "Patterns", "Rules"])
    await expect(page.getByRole("group", { name: group, exact: true })).toBeVisible();
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("tracker");

  await test.step("Enter opens what is typed now, though its results have yet to come", async () => {
    await page.keyboard.press("ControlOrMeta+k");
    await page.keyboard.type("tracker");
    await expect(page.getByRole("group", { name: "Tools", exact: true })).toBeVisible();
    await page.route("**/find?*", (route) => setTimeout(() => route.continue(), 300));
    await page.keyboard.type(" unknown flag");
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(/\/patterns\//);
  });

  await visit(page, `${demo.url}/catalog?period=2026-02-30`);
  await expect(page.getByRole("button", { name: "Period: All time" })).toBeVisible();
  await expect(page.getByText("“2026-02-30” is no period")).toBeVisible();
});

test("the chosen theme is in the page that the server sends", async ({ page, demo }) => {
  await visit(page, `${demo.url}/sessions`);
  await page.getByRole("button", { name: "Theme" }).click();
  await page.getByRole("menuitemcheckbox", { name: "Dark" }).click();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(13, 14, 17)");
  expect(await (await page.reload()).text()).toContain('data-theme="dark"');
});

test("a phone reaches the pages by the menu, and none scrolls sideways", async ({ page, demo }) => {
  await page.setViewportSize({ width: 375, height: 740 });
  await visit(page, `${demo.url}/sessions/none`);
  await expect(page.getByText("There is nothing at this address")).toBeVisible();
  for (const name of ["Overview", "Catalog", "Tools", "Sessions", "Imports"]) {
    await page.getByRole("button", { name: "Menu" }).click();
    await page.getByRole("link", { name, exact: true }).click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), name).toBe(375);
  }
});
