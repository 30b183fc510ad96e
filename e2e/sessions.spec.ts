import { RIGHT, session, WRONG } from "../lib/testing/desk-log.ts";
import { send } from "./dashboard-helpers.ts";
import { expect, expectAccessible, test } from "./fixtures.ts";
import { visit } from "./visit.ts";

test("a session of 10,000 calls draws one page, gathers its retry chain, and can be deleted", async ({
  page,
  sancho,
}) => {
  const filler = { command: "git status", exitCode: 0 };
  await send(sancho, session("marathon", "2024-03-04", [...Array(9997).fill(filler), WRONG, filler, RIGHT]));
  await visit(page, `${sancho.url}/sessions`);
  await expectAccessible(page);
  await page.getByRole("link", { name: "marathon" }).click();
  await expect(page.locator("summary")).toHaveCount(100);
  await page.getByRole("button", { name: "Next page" }).click();
  await expect(page.locator("summary").first()).toContainText("101");

  await page.getByRole("link", { name: /^Retry chains/ }).click();
  const chain = page.getByRole("list", { name: "1 mistake, fixed after 1 retry" });
  await expect(chain.locator("summary")).toHaveText([/9,998.*--status open/, /10,000.*--state open.*Fix/]);
  await expectAccessible(page);

  const fix = await chain.getByRole("listitem").last().getAttribute("id");
  await visit(page, `${sancho.url}${new URL(page.url()).pathname}?call=${fix.replace("call-", "")}`);
  await expect(page.getByText("T-1 open")).toBeInViewport();

  await page.getByRole("button", { name: "Delete" }).click();
  await page.getByRole("button", { name: "Delete session" }).click();
  await expect(page.getByText("No sessions yet")).toBeVisible();
});
