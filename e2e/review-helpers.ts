import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "./fixtures.ts";
import { reviewLog } from "./review-log.ts";

export const TRACKER = join(import.meta.dirname, "../examples/tracker/tracker");

export async function importFlags(sancho, flags?) {
  const file = join(sancho.home, "depot.jsonl");
  writeFileSync(file, reviewLog(flags));
  await sancho.json("import", file);
}

/** The rules that rest on mistakes. Approving a foreseen one, such as `forgive`, withdraws those it makes needless. */
export const learnedRules = async (sancho) =>
  (await sancho.json("rules", "list")).filter(({ foreseen }) => !foreseen);

export const reviewRows = (page) => page.getByRole("list", { name: /to review$/ }).getByRole("listitem");
export const focusedRow = (page) => reviewRows(page).and(page.locator("[aria-current]"));
export const rowIds = (page) => reviewRows(page).evaluateAll((rows) => rows.map((row) => row.dataset.id));

/** Waits until the server has confirmed every key. */
export const saved = (page) =>
  expect(page.locator("[data-review]")).toHaveAttribute("aria-busy", "false", { timeout: 240_000 });

export async function statuses(sancho) {
  return Object.fromEntries((await sancho.json("catalog")).map(({ id, status }) => [id, status]));
}

export async function downloadBundle(page, sancho) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download rules.json" }).click(),
  ]);
  const file = join(sancho.home, download.suggestedFilename());
  await download.saveAs(file);
  return file;
}

export async function publish(page, note = "") {
  await page.getByRole("button", { name: /^Publish release/ }).click();
  await page.getByLabel("Note").fill(note);
  await page.getByRole("dialog").getByRole("button", { name: "Publish" }).click();
  await expect(page).toHaveURL(/\/releases\/\d+/);
}

/** Fills the editor's fields by their labels. A list chooses from a select, and `true` ticks a box. */
export async function fillRule(page, fields) {
  for (const [label, value] of Object.entries(fields)) {
    const control = page.getByRole("form", { name: "Rule" }).getByLabel(label, { exact: true });
    if (value === true) await control.check();
    else if (Array.isArray(value)) await control.selectOption({ label: value[0] });
    else await control.fill(value);
  }
}
