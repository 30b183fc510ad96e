import { execFileSync } from "node:child_process";
import { downloaded } from "./dashboard-helpers.ts";
import { expect, test } from "./fixtures.ts";
import { downloadBundle, fillRule, publish, reviewRows, saved, TRACKER } from "./review-helpers.ts";
import { visit } from "./visit.ts";

const tracker = (...args) => execFileSync(TRACKER, args, { encoding: "utf8" });

async function writeRule(page, sancho, fields) {
  await visit(page, `${sancho.url}/rules/new?tool=tracker`);
  await fillRule(page, { Command: "issue list", ...fields });
  await page.getByRole("button", { name: "Save and approve" }).click();
  await expect(page.getByRole("button", { name: "Retire" })).toBeVisible();
}

test("from an empty dashboard to a bundle that mends and refuses real calls", async ({ sancho, page }) => {
  test.slow();
  await visit(page, sancho.url);
  await page.getByRole("button", { name: "Load the demo" }).click();
  await expect(page.getByRole("link", { name: /^Review \d+ recommended/ })).toBeVisible({ timeout: 90_000 });

  await page.getByRole("navigation").getByRole("link", { name: "Catalog" }).click();
  await page
    .getByRole("table")
    .getByRole("link", { name: /--state In Progress/ })
    .first()
    .click();
  const evidence = page
    .getByRole("region", { name: "Evidence" })
    .getByRole("listitem")
    .filter({ hasText: "invalid choice: 'In Progress'" })
    .first();
  await expect(evidence.locator("del").first()).toContainText("In Progress");
  await expect(evidence.locator("ins").first()).toContainText("started");
  await page.getByRole("article").getByRole("button", { name: "Approve" }).first().click();
  await expect(page.locator("main header").getByText("Covered")).toBeVisible();

  await writeRule(page, sancho, { "Callers write": "--status", "The real name": "--state" });
  await writeRule(page, sancho, {
    Normalize: true,
    Parameter: "--state",
    "Mapping 1 from": "done",
    "Mapping 1 to": "completed",
  });
  await writeRule(page, sancho, {
    Normalize: true,
    Parameter: "--priority",
    "Mapping 1 from": "urgent",
    "Mapping 1 to": "1",
  });
  await writeRule(page, sancho, { Ignore: true, Parameter: "--no-pager" });
  await writeRule(page, sancho, {
    Reject: true,
    Parameter: "--sort",
    "Refused values 1": "priority",
    "What to do instead": "Filter with --priority instead.",
    "Valid choices 1": "createdAt",
    "Valid choices 2": "updatedAt",
  });

  await page.getByRole("navigation").getByRole("link", { name: "Releases" }).click();
  await expect(page.getByRole("region", { name: "Draft" })).toContainText("Changes no working call");
  await publish(page, "The first");
  const bundle = await downloadBundle(page, sancho);
  const exec = (...args) => sancho.run(["exec", "--bundle", bundle, "--", TRACKER, "issue", "list", ...args]);

  const mended = await exec("--status", "Done", "--priority", "urgent", "--no-pager");
  expect(mended).toMatchObject({
    code: 0,
    stdout: tracker("issue", "list", "--state", "completed", "--priority", "1"),
  });
  expect(mended.stdout).toMatch(/Done +Urgent/);
  expect(mended.stderr).toMatch(/assumed .*--status.*--state/);

  const refused = await exec("--sort", "priority");
  expect(refused).toMatchObject({ code: 1, stdout: "" });
  expect(refused.stderr).toMatch(/Filter with --priority instead.*createdAt.*updatedAt/);
});

test("a newcomer follows the page's own buttons from logs to lines that work", async ({ sancho, page }) => {
  await visit(page, sancho.url);
  await page.getByRole("button", { name: "Load the demo" }).click();
  await page.getByRole("link", { name: /^Review \d+ recommended/ }).click({ timeout: 90_000 });
  await expect(page.getByRole("region", { name: "Selected" })).toContainText(/Absorbs \d+ of \d+ mistakes/);
  const recommended = await reviewRows(page).count();
  const released = (await sancho.json("rules", "list", "--status", "approved")).length;
  await page.getByRole("button", { name: "Approve all" }).click();
  await saved(page);
  await page.getByRole("link", { name: "Go on to publishing" }).click();
  await publish(page);
  await expect(page.getByRole("region", { name: "Rules" }).getByRole("listitem")).toHaveCount(
    released + recommended,
  );

  const cases = await downloaded(page, page.getByRole("button", { name: /^Test cases/ }));
  expect(JSON.parse(cases).cases).toContainEqual(expect.objectContaining({ outcome: "rewrite" }));
  const bundle = await downloadBundle(page, sancho);
  const line = await page.getByText(/^sancho exec/).innerText();
  const words = {
    "rules.json": [bundle],
    tracker: [TRACKER],
    ARGUMENTS: ["issue", "list", "--state", "In Progress"],
  };
  const ran = await sancho.run(
    line
      .split(" ")
      .slice(1)
      .flatMap((word) => words[word] ?? word),
  );
  expect(ran).toMatchObject({ code: 0, stdout: tracker("issue", "list", "--state", "started") });

  await page.getByRole("button", { name: "Always the current release" }).click();
  const live = await page.getByText(/^sancho exec --bundle http/).innerText();
  const followed = await sancho.run(
    live
      .split(" ")
      .slice(1)
      .flatMap((word) => words[word] ?? word.replaceAll("'", "")),
  );
  expect(followed).toMatchObject({ code: 0, stdout: ran.stdout });
});
