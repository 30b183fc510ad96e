import { DESK_HELP } from "../lib/testing/desk-log.ts";
import { bodyRows, downloaded, pick, send } from "./dashboard-helpers.ts";
import { expect, expectAccessible, test } from "./fixtures.ts";
import { visit } from "./visit.ts";

test.use({ expectedErrors: /400/ });

test("a contract is added and marked, and a drafted tool is backtested on the old one's calls", async ({
  page,
  sancho,
}) => {
  const dialog = page.getByRole("dialog");
  const tab = (name) => page.getByRole("link", { name, exact: true }).click();
  await send(sancho);
  await visit(page, `${sancho.url}/tools`);
  await expectAccessible(page);
  await tab("desk");
  await expect(page.getByRole("heading", { name: "desk" })).toBeVisible();

  await page.getByRole("button", { name: "Add a contract" }).click();
  await dialog.getByLabel("Or paste the text").fill("Two eggs.");
  await dialog.getByRole("button", { name: "Add the contract" }).click();
  await expect(dialog.getByRole("alert")).toContainText("cannot be read as a contract");
  await dialog.getByLabel("Or paste the text").fill("");
  await dialog
    .getByLabel("Files")
    .setInputFiles({ name: "help.txt", mimeType: "text/plain", buffer: Buffer.from(DESK_HELP) });
  await dialog.getByRole("button", { name: "Add the contract" }).click();
  const close = page.locator("details", { hasText: "close a ticket" });
  await close.locator("summary").click();
  await close.getByLabel("Destructive").click();
  await expect(close.locator("summary")).toContainText("Destructive");
  await expectAccessible(page);

  await tab("Versions");
  await expect(page.getByText('close: effect unset → "destructive"')).toBeVisible();
  await expectAccessible(page);
  await tab("Feature requests");
  await bodyRows(page, "feature requests")
    .filter({ hasText: "teleport" })
    .getByRole("button", { name: "Markdown" })
    .click();
  expect(await downloaded(page, dialog.getByRole("button", { name: "Download" }))).toContain(
    "# Support `teleport` in `desk`",
  );
  await page.keyboard.press("Escape");
  await tab("Other names");
  await page.getByRole("button", { name: "Add a name" }).click();
  await dialog.getByLabel("Name", { exact: true }).fill("helpdesk");
  await dialog.getByRole("button", { name: "Add the name" }).click();
  await expect(page.getByRole("button", { name: "Remove helpdesk" })).toBeVisible();

  await visit(page, `${sancho.url}/tools?tab=verbose`);
  await expect(bodyRows(page, "commands").first()).toContainText("git log");
  await page.getByRole("button", { name: "Draft a tool" }).click();
  await dialog.getByLabel("Name").fill("desk2");
  await dialog.getByRole("button", { name: "Start the draft" }).click();
  await page.getByRole("button", { name: "Add a command" }).click();
  await dialog.getByLabel("Command", { exact: true }).fill("list");
  await dialog.getByRole("button", { name: "Add a parameter" }).click();
  await dialog.getByLabel("Name of parameter 1").fill("--status");
  await dialog.getByLabel("Allowed values of parameter 1").fill("open, closed");
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(page.locator("summary", { hasText: "list" })).toContainText("1 parameter");
  await tab("Backtest");
  await pick(page, "Calls of", "desk");
  await expect(page.getByText("Mistakes that it would let through").locator("..")).toContainText("3 of 6");
  await expect(page.getByRole("region", { name: "Why calls would be refused" })).toContainText(
    "desk list --state open",
  );
  await expectAccessible(page);
});
