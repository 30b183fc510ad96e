import { bodyRows, pick, send } from "./dashboard-helpers.ts";
import { expect, expectAccessible, test } from "./fixtures.ts";
import { visit } from "./visit.ts";

test("the catalog searches, sorts, changes patterns in bulk and undoes it", async ({ page, sancho }) => {
  await send(sancho);
  await visit(page, `${sancho.url}/catalog`);
  const rows = bodyRows(page, "patterns");
  await expect(rows).toHaveCount(4);
  await expectAccessible(page);

  await page.keyboard.press("/");
  await page.keyboard.type("teleport");
  await expect(rows).toHaveCount(1);
  await page.goBack();
  await expect(rows).toHaveCount(4);
  await expect(page.getByRole("searchbox")).toHaveValue("");
  await page.getByRole("button", { name: "Mistakes" }).click();
  await expect(page).toHaveURL(/sort=-count/);
  await page.getByRole("button", { name: "Mistakes" }).click();
  await expect(rows.last()).toContainText("--status");

  await page.getByRole("button", { name: "Columns" }).click();
  await page.getByRole("menuitemcheckbox", { name: "Trend" }).click();
  await visit(page, `${sancho.url}/catalog`);
  await expect(page.getByRole("columnheader", { name: "Trend" })).toHaveCount(0);

  const selectTwo = async () => {
    for (const row of [0, 1]) await rows.nth(row).getByRole("checkbox").check();
  };
  for (const key of "jxjx") await page.keyboard.press(key);
  await page.getByRole("button", { name: "Dismiss" }).click();
  await page.getByLabel("Reason").fill("Not ours");
  await expectAccessible(page);
  await page.keyboard.press("Enter");
  await expect(rows.filter({ hasText: "Dismissed" })).toHaveCount(2);
  await page.keyboard.press("z");
  await expect(rows.filter({ hasText: "Dismissed" })).toHaveCount(0);

  await selectTwo();
  await page.getByRole("button", { name: "Merge into" }).click();
  await page.getByRole("menuitem").first().click();
  await expect(rows).toHaveCount(3);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(rows).toHaveCount(4);

  await selectTwo();
  await page.getByRole("button", { name: "Category", exact: true }).last().click();
  await page.getByRole("menuitem", { name: "Escaping" }).click();
  await expect(rows.filter({ hasText: "Escaping" })).toHaveCount(2);
  await pick(page, "Category", "Escaping");
  await expect(rows).toHaveCount(2);

  await page.getByRole("link", { name: "Ordinary failures" }).click();
  await expect(bodyRows(page, "failures")).toHaveText([/No such file/]);
  await expectAccessible(page);
  await page.getByRole("link", { name: /No such file/ }).click();
  await expect(bodyRows(page, "calls")).toHaveText([/^cat /]);
  await page.goBack();
  await page.getByRole("button", { name: "Promote" }).click();
  await expect(page.getByText("No ordinary failures")).toBeVisible();
  await page.getByRole("link", { name: "Patterns", exact: true }).click();
  await expect(rows).toHaveCount(5);

  await page.getByRole("button", { name: "Write a pattern" }).click();
  const form = page.getByRole("dialog");
  await form.getByLabel("Tool", { exact: true }).fill("desk");
  await form.getByLabel("The wrong flag").fill("--no-pager");
  await form.getByLabel("A wrong call").fill("desk list --no-pager");
  await form.getByRole("button", { name: "Add the pattern" }).click();
  await expect(page).toHaveURL(/\/patterns\//);
  await page.goBack();
  await expect(rows.filter({ hasText: "--no-pager" })).toHaveCount(1);

  await visit(page, `${sancho.url}/settings?tab=projects`);
  await page.getByRole("checkbox", { name: "Select all rows" }).check();
  await page.getByRole("button", { name: "Merge" }).click();
  await page.getByLabel("Under the name").selectOption("web");
  await page.getByRole("dialog").getByRole("button", { name: "Merge" }).click();
  await expect(bodyRows(page, "projects")).toHaveText([/^web2 folders/]);
  await page.getByRole("button", { name: "2 folders" }).click();
  await page.getByRole("button", { name: "Separate api" }).click();
  await expect(page.getByRole("button", { name: "Separate api" })).toBeHidden();
  await page.keyboard.press("Escape");
  await expect(bodyRows(page, "projects")).toHaveCount(2);
});
