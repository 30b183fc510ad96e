import { expect, expectAccessible, test } from "./fixtures.ts";
import { visit } from "./visit.ts";

const DESK = `form: argv
commands:
  - { path: "", subcommandsComplete: true }
  - { path: list, summary: list tickets, params: [], complete: true }
  - { path: close, summary: close a ticket, params: [], complete: true }
`;

test("a sheet is unticked, approved at once, and taken back with one undo", async ({ page, sancho }) => {
  const api = async (path, data?) =>
    (await page.request.fetch(`${sancho.url}/api/v1${path}`, { method: data ? "POST" : "GET", data })).json();
  const { id } = await api("/contracts", { tool: "desk", files: [{ name: "desk.yaml", text: DESK }] });
  const statuses = async () =>
    Object.fromEntries((await api("/rules")).items.map(({ rule, status }) => [rule.to ?? rule.type, status]));
  await expect.poll(statuses).toMatchObject({ forgive: "proposed", list: "proposed", close: "proposed" });

  await visit(page, `${sancho.url}/rules`);
  await page.getByRole("link", { name: /^desk \(/ }).click();
  await expect(page).toHaveURL(new RegExp(`/tools/${id}\\?tab=foreseen`));
  const sheet = page.getByRole("region", { name: "Foreseen rules" });
  await expect(sheet.getByRole("listitem").first()).toContainText("mend spelling");
  await expectAccessible(page);

  await sheet.getByLabel("Find a word").fill("issue close");
  await expect(sheet.getByRole("listitem")).toHaveCount(1);
  await sheet.getByRole("listitem").getByRole("checkbox").uncheck();
  const approve = sheet.getByRole("button", { name: /^Approve/ });
  await expect(approve).toHaveText("Approve 2 rules, decline 1");
  await approve.click();
  await expect(page.getByText("2 foreseen rules are approved.")).toBeVisible();
  expect(await statuses()).toEqual({ forgive: "approved", list: "approved", close: "declined" });

  await page.getByRole("button", { name: "Undo" }).click();
  await expect(sheet).toBeVisible();
  expect(await statuses()).toEqual({ forgive: "proposed", list: "proposed", close: "proposed" });
});
