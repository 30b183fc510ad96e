import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DESK_CALLS, jsonLines } from "../lib/testing/desk-log.ts";
import { bodyRows } from "./dashboard-helpers.ts";
import { expect, expectAccessible, test } from "./fixtures.ts";
import { visit } from "./visit.ts";

test.use({ embedded: true, expectedErrors: /404/ });

test("an empty dashboard takes files, says what it skipped, and is empty again once they are deleted", async ({
  page,
  sancho,
}) => {
  await visit(page, sancho.url);
  await expect(page.getByText("Model-generated")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("button", { name: "Import this computer's logs" }).click();
  await expect(page.getByText(/No agent keeps its logs under/)).toBeVisible();

  await page
    .getByLabel("Log files")
    .setInputFiles({ name: "recipe.txt", mimeType: "text/plain", buffer: Buffer.from("Two eggs.\n") });
  await expect(page.getByText("No calls were found.")).toBeVisible();
  await expect(page.getByText(/Skipped recipe\.txt/)).toBeVisible();

  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "desk.jsonl"));
      return transfer;
    },
    `${jsonLines(DESK_CALLS)}{"command": "cut off`,
  );
  await page.locator("main").dispatchEvent("drop", { dataTransfer });
  await expect(page.getByText("Read 14 calls in 3 sessions, and found 6 mistakes.").first()).toBeVisible();
  await expect(page.getByRole("region", { name: "Costliest mistakes" })).toContainText(
    "which has no such flag",
  );

  await page.getByRole("link", { name: "Imports" }).click();
  await expect(bodyRows(page, "imports")).toHaveCount(2);
  await expectAccessible(page);
  await page.getByRole("link", { name: "desk.jsonl" }).click();
  await expect(bodyRows(page, "skipped lines")).toHaveText([/desk\.jsonl.*15$/]);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Delete" }).click();
  await page.getByRole("button", { name: "Delete import" }).click();
  await expect(bodyRows(page, "imports")).toHaveCount(1);
  await page.getByRole("link", { name: "Overview", exact: true }).click();
  await expect(page.getByRole("button", { name: "Load the demo" })).toBeVisible();

  const folder = join(sancho.home, "runs");
  mkdirSync(join(folder, "older"), { recursive: true });
  writeFileSync(join(folder, "one.jsonl"), jsonLines(DESK_CALLS.slice(0, 4)));
  writeFileSync(join(folder, "older", "two.jsonl"), jsonLines(DESK_CALLS.slice(4, 9)));
  const glob = { command: "ls app/[id]", exitCode: 1, output: "zsh:1: no matches found: app/[id]" };
  writeFileSync(join(folder, "three.jsonl"), jsonLines([glob]));
  await page.getByLabel("Log folder").setInputFiles(folder);
  await expect(page.getByRole("link", { name: /Mistake rate/ })).toContainText("4 of 10 calls");
  const offers = page.getByRole("region", { name: "Packs that match" });
  await expect(offers).toContainText(/zsh.*would have answered 1 mistake with a hint/);
  await offers.getByRole("button", { name: "Add zsh" }).click();
  await offers.getByRole("link", { name: "Added: see its rules" }).click();
  await expect(bodyRows(page, "rules").filter({ hasText: "no matches found" })).toContainText("Proposed");
  await page.getByRole("link", { name: "Packs" }).click();
  await expect(page.getByRole("button", { name: "Add gh" })).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("link", { name: "Imports" }).click();
  await page.getByRole("button", { name: "Load the demo" }).click();
  await expect(bodyRows(page, "imports").first()).toContainText(/Demo \(model-generated\).*Done/);

  await page.getByRole("link", { name: "Demo (model-generated)" }).first().click();
  await page.getByRole("button", { name: "Delete" }).click();
  await page.getByRole("button", { name: "Delete import" }).click();
  await expect(page.getByText("Deleted the demo.")).toBeVisible();
  await page.getByRole("link", { name: "Releases" }).click();
  await expect(page.getByRole("heading", { name: "Releases" })).toBeVisible();
  await expect(page.getByRole("table", { name: "releases" })).toHaveCount(0);
  expect(await sancho.json("rules", "list", "--status", "approved")).toEqual([]);
});
