import { bodyRows } from "./dashboard-helpers.ts";
import { expect, test } from "./fixtures.ts";
import { fillRule, importFlags, reviewRows, rowIds, saved, statuses } from "./review-helpers.ts";
import { FLAGS } from "./review-log.ts";
import { visit } from "./visit.ts";

test.use({ expectedErrors: /409|ERR_INTERNET_DISCONNECTED/ });

const button = (within, name) => within.getByRole("button", { name, exact: true });

/** Somebody else, through the API. */
const other = (request, sancho) => async (route, data?) => {
  const [method, path] = route.split(" ");
  const response = await request.fetch(`${sancho.url}/api/v1${path}`, { method, data });
  await expect(response).toBeOK();
  return response.json();
};

/** Otherwise a page would learn of the other's change by itself, when the proposals have been weighed. */
const settled = (api) => expect.poll(async () => (await api("GET /status")).pendingSince).toBeNull();

test("a rule's edit, its undo and its rollback leave in force what the page says", async ({
  sancho,
  page,
  request,
}) => {
  const api = other(request, sancho);
  await importFlags(sancho, FLAGS.slice(0, 1));
  const listed = async () => (await api("GET /rules")).items.find(({ rule }) => rule.from === FLAGS[0].wrong);
  const { id, rule } = await listed();
  const expectRule = (state) => expect.poll(listed).toMatchObject(state);
  const undo = async () => {
    await page.keyboard.press("z");
    await expect(page.getByText(/^Undone/)).toBeVisible();
    await page
      .getByText(/^Undone/)
      .locator("..")
      .getByRole("button")
      .click();
  };

  await test.step("approving what somebody has just approved leaves nothing to undo", async () => {
    await visit(page, `${sancho.url}/rules/${id}`);
    await api("POST /rules/approve", { ids: [id] });
    await button(page, "Approve").click();
    await page.getByRole("button", { name: /^Undo/ }).click();
    await expect(page.getByText("There is nothing to undo")).toBeVisible();
    await api("POST /releases", {});
  });

  await test.step("the editor refuses slips, and keeps its form offline", async () => {
    await page.getByRole("link", { name: "Edit", exact: true }).click();
    await fillRule(page, { Normalize: true, Parameter: "--p", "Mapping 1 from": "urgent" });
    await button(page, "Save as a proposal").click();
    await expect(page.getByText("Mapping 1 needs both")).toBeVisible();
    await fillRule(page, { Alias: true, "Callers write": "owner", "The real name": "name" });
    await expect(page.getByLabel("Callers write")).toHaveAccessibleDescription(/dash: --owner/);
    await fillRule(page, { "Callers write": rule.from, "The real name": "--owner-code" });
    await page.context().setOffline(true);
    await page.keyboard.press("ControlOrMeta+Enter");
    await expect(page.getByText("What you typed is still here")).toBeVisible();
    await page.context().setOffline(false);
    await page.keyboard.press("ControlOrMeta+Enter");
    await expect(page.getByRole("heading", { level: 1 })).toContainText("--owner-code");
    await undo();
    await expectRule({ status: "approved", revision: 1, edit: null });
  });

  await test.step("a stale decline is refused; a declined edit leaves the rule approved, and it can be retired", async () => {
    await api(`PUT /rules/${id}`, { revision: 1, rule: { ...rule, to: "--owner-kind" } });
    await settled(api);
    await visit(page, `${sancho.url}/rules/${id}`);
    await api(`PUT /rules/${id}`, { revision: 3, rule: { ...rule, silent: true } });
    await button(page, "Decline edit").click();
    await expect(page.getByText(/has changed it since you saw it.*--owner-kind/)).toBeVisible();
    await expect(page.getByRole("region", { name: "Edit proposed" })).toContainText("silent");
    await button(page, "Decline edit").click();
    await expect(page.getByRole("region", { name: "Edit declined" })).toBeVisible();
    await button(page, "Retire").click();
    await expect(button(page, "Approve again")).toBeVisible();
    await undo();
    await expectRule({ status: "approved", revision: 1, edit: { revision: 4, status: "declined" } });
  });

  await test.step("a rollback says what it changes, and is refused if that is out of date", async () => {
    await api("POST /rules/approve", { ids: [id], revisions: { [id]: 4 } });
    await api("POST /releases", {});
    await settled(api);
    await visit(page, `${sancho.url}/releases/1?source=live`);
    await expect(page.getByText("applies from the very next call")).toBeVisible();
    await button(page, "Roll back to this").click();
    const dialog = page.getByRole("dialog");
    await expect(dialog).toContainText("goes back to revision 1; revision 4 is declined");
    await dialog.getByLabel("Note").fill("Too quiet");
    await api("POST /releases", {});
    await button(dialog, "Roll back").click();
    await expect(dialog.getByRole("alert")).toContainText("has published release 3");
    await expect(dialog).toContainText("published again as release 4");
    await button(dialog, "Roll back").click();
    await expect(page.getByRole("region", { name: "About" })).toContainText("Too quiet");
    await expectRule({ status: "approved", revision: 1, edit: { status: "declined" } });
  });
});

test("Triage and the catalog keep what people decided about patterns", async ({ sancho, page, request }) => {
  const api = other(request, sancho);
  const flags = Array.from({ length: 106 }, (_, at) => ({ wrong: `--bay_${at}`, right: `--bay-${at}` }));
  await importFlags(sancho, flags);
  await visit(page, `${sancho.url}/triage`);
  const [, second] = await rowIds(page);

  await page.keyboard.press("Shift+X");
  await expect(page.getByText("Only the 100 that are loaded are selected, of 106")).toBeVisible();
  await page.keyboard.press("Escape");

  await api("POST /patterns/review", { ids: [second], review: "snoozed", count: 5 });
  await page.keyboard.type("iBo\nmours\n");
  await expect(page.getByText("it was new, and is now snoozed")).toBeVisible();
  await expect(reviewRows(page).first()).toContainText("Bo");
  await button(page, "Do it anyway").click();
  await saved(page);

  await page.getByRole("link", { name: /^Dismissed/ }).click();
  await expect(page.getByRole("region", { name: "Selected" })).toContainText("Dismissed: ours");
  await page.keyboard.press("d");
  await saved(page);
  await page.keyboard.type("gc");
  await expect(page.getByRole("heading", { name: "Catalog" })).toBeVisible();
  await page.keyboard.press("ControlOrMeta+z");
  expect(await sancho.json("rules", "list", "--status", "declined")).toHaveLength(1);
  expect(await statuses(sancho)).toMatchObject({ [second]: "dismissed" });

  const rows = bodyRows(page, "patterns");
  const [merged, kept] = await Promise.all(
    [0, 1].map(
      async (at) => (await rows.nth(at).getByRole("link").first().getAttribute("href")).match(/p_\w+/)[0],
    ),
  );
  await api("POST /patterns/assign", { ids: [merged], assignee: "Cy" });
  for (const at of [0, 1]) await rows.nth(at).getByRole("checkbox").check();
  await button(page, "Merge into").click();
  await page.getByRole("menuitem", { name: new RegExp(`2 mistakes.*${kept}`) }).click();
  await expect(page.getByText("Merged 2 patterns")).toBeVisible();
  await page.goto(`${sancho.url}/patterns/${kept}`);
  await expect(page.getByRole("region", { name: "Details" })).toContainText("Cy");
});

test("a contract is not overwritten unasked, any version comes back, and a tool can be deleted", async ({
  sancho,
  page,
  request,
}) => {
  const api = other(request, sancho);
  const dialog = page.getByRole("dialog");
  await importFlags(sancho, FLAGS.slice(0, 1));
  const contract = { form: "argv", commands: [{ path: "close", params: [{ name: "--why" }] }] };
  const { id, version } = await api("POST /contracts", {
    tool: "depot",
    files: [{ name: "mine", text: JSON.stringify(contract) }],
  });
  await visit(page, `${sancho.url}/tools/${id}`);
  await button(page, "Add a command").click();
  await dialog.getByLabel("Command", { exact: true }).fill("close");
  await button(dialog, "Save").click();
  await expect(dialog.getByRole("alert")).toContainText(/has the command close already.*--why/);
  await button(dialog, "Replace it").click();
  const close = page.locator("summary", { hasText: "close" });
  await expect(close).not.toContainText("1 parameter");

  await button(page, "Add a contract").click();
  await dialog.getByLabel("Or paste the text").fill('{"form": "json", "commands": [{"path": "ship"}]}');
  await button(dialog, "Add the contract").click();
  await expect(dialog.getByRole("alert")).toContainText("would replace it whole");
  await button(dialog, "Replace the contract").click();
  await expect(page.locator("summary", { hasText: "ship" })).toBeVisible();

  await visit(page, `${sancho.url}/tools/${id}?tab=versions&version=${version}`);
  await button(page, "Restore this version").click();
  await expect(page.getByText(`Restored version ${version}, as version`)).toBeVisible();
  await page.getByRole("link", { name: "Contract", exact: true }).click();
  await expect(close).toContainText("1 parameter");

  const rule = await api("POST /rules", { rule: { type: "ignore", tool: "depot", param: "--a" } });
  const editor = await page.context().newPage();
  await visit(editor, `${sancho.url}/rules/${rule.id}/edit`);
  await fillRule(editor, { Parameter: "--typed" });
  await visit(page, page.url());
  await button(page, "Delete").click();
  await dialog.getByLabel("The tool's name").fill("depot");
  await button(dialog, "Delete tool").click();
  await expect(page.getByText("Deleted depot and 4 calls.")).toBeVisible();
  await settled(api);
  expect([(await api("GET /rules")).items, (await api("GET /patterns")).items]).toEqual([[], []]);
  await editor.evaluate(() => dispatchEvent(new Event("focus")));
  await expect(editor.getByText("deleted while you were editing")).toBeVisible();
  await expect(editor.getByLabel("Parameter", { exact: true })).toHaveValue("--typed");
});
