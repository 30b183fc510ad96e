import { expect, test } from "./fixtures.ts";
import { focusedRow, importFlags, reviewRows, rowIds, saved, statuses } from "./review-helpers.ts";
import { FLAGS } from "./review-log.ts";
import { visit } from "./visit.ts";

test("sixty patterns are cleared by keyboard alone, and each key reaches its own row", async ({
  sancho,
  page,
}) => {
  test.slow();
  await importFlags(sancho);
  await visit(page, sancho.url);
  await page.keyboard.type("gt");
  await expect(reviewRows(page)).toHaveCount(60);
  const ids = await rowIds(page);

  const round = [
    ["a", "covered"],
    ["d", "open"],
    ["s20 times\n", "snoozed"],
    ["a", "covered"],
    ["mour own script\n", "dismissed"],
    ["iAna\nko", "open"],
  ];
  // One burst, with no wait for the server or the page.
  await page.keyboard.type(ids.map((_, at) => round[at % round.length][0]).join(""));
  await expect(page.getByText("The inbox is clear")).toBeVisible();
  await saved(page);
  expect(await statuses(sancho)).toEqual(
    Object.fromEntries(ids.map((id, at) => [id, round[at % round.length][1]])),
  );

  // The second `p` comes in the instant that the next page appears.
  await page.evaluate(() => {
    const observer = new MutationObserver(() => {
      if (!document.body.textContent.includes("Publish release 1")) return;
      observer.disconnect();
      window.dispatchEvent(new KeyboardEvent("keydown", { key: "p" }));
    });
    observer.observe(document.body, { childList: true, subtree: true });
  });
  await page.keyboard.press("p");
  await expect(page.getByRole("dialog")).toContainText("20 added");
  await expect(page.getByLabel("Note")).toBeFocused();
  await page.keyboard.type("Weekly triage\n");
  await expect(page.getByRole("heading", { name: "Release 1", exact: true })).toBeVisible();

  await visit(page, `${sancho.url}/patterns/${ids[5]}`);
  await expect(page.getByRole("region", { name: "History" })).toContainText("Owner assigned it to Ana");
});

test("undo, bulk selection, the address and the back button", async ({ sancho, page }) => {
  await importFlags(sancho, FLAGS.slice(0, 6));
  await visit(page, `${sancho.url}/triage`);
  const ids = await rowIds(page);
  const focus = (at) => expect(focusedRow(page)).toHaveAttribute("data-id", ids[at]);

  await test.step("undo takes back keys that the server has not yet heard of", async () => {
    await page.keyboard.type("jads\nzzz");
    await focus(1);
    await saved(page);
    expect(await rowIds(page)).toEqual(ids);
    expect(new Set(Object.values(await statuses(sancho)))).toEqual(new Set(["new"]));
    expect((await sancho.json("rules", "list")).filter(({ status }) => status !== "proposed")).toEqual([]);
  });

  await test.step("the selection survives a reload, and a visit to the pattern", async () => {
    await page.keyboard.press("j");
    await visit(page, page.url());
    await focus(2);
    await page.keyboard.press("Enter");
    await expect(page).toHaveURL(`${sancho.url}/patterns/${ids[2]}`);
    await page.goBack();
    await focus(2);
    await reviewRows(page).nth(4).getByRole("button").click();
    await focus(4);
    await page.goBack();
    await focus(2);
  });

  await test.step("editing returns to the list, which no longer holds the row", async () => {
    await page.keyboard.press("e");
    await page.getByLabel(/^Silent/).check();
    await page.keyboard.press("ControlOrMeta+Enter");
    await expect(reviewRows(page)).toHaveCount(5);
    await focus(3);
  });

  await test.step("one key acts on every selected row", async () => {
    await page.keyboard.type("xjjxm\n");
    await saved(page);
    expect(await statuses(sancho)).toMatchObject({
      [ids[3]]: "dismissed",
      [ids[4]]: "new",
      [ids[5]]: "dismissed",
    });
    await page.getByRole("link", { name: /^Dismissed/ }).click();
    await expect(page.getByRole("region", { name: "Selected" })).toContainText("Dismissed: Not a mistake");
    await page.goBack();
    await expect.poll(() => rowIds(page)).toEqual([ids[0], ids[1], ids[4]]);
  });
});

test.describe(() => {
  test.use({ expectedErrors: /409/ });

  test("a rule that was edited after it was shown is not approved, and its row comes back", async ({
    sancho,
    page,
    request,
  }) => {
    await importFlags(sancho, FLAGS.slice(0, 1));
    await visit(page, `${sancho.url}/triage`);
    const [{ id }] = await sancho.json("rules", "list");
    const rule = { type: "ignore", tool: "depot", param: FLAGS[0].wrong, takesValue: true };
    await expect(
      await request.put(`${sancho.url}/api/v1/rules/${id}`, { data: { revision: 1, rule } }),
    ).toBeOK();
    await page.keyboard.press("a");
    await expect(page.getByText("has changed it since you saw it")).toBeVisible();
    await expect(page.getByRole("article")).toContainText(`drop ${FLAGS[0].wrong}`);
    expect(await sancho.json("rules", "list")).toContainEqual(
      expect.objectContaining({ id, status: "proposed" }),
    );
  });
});
