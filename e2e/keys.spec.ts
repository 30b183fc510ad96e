import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "./fixtures.ts";
import { inboxModel, KEYS } from "./keys-model.ts";
import { importFlags, reviewRows, rowIds, saved, statuses } from "./review-helpers.ts";
import { FLAGS } from "./review-log.ts";
import { visit } from "./visit.ts";

const seed = Number(process.env.SANCHO_TEST_SEED ?? 1);

test.use({ expectedErrors: /ERR_(FAILED|INTERNET_DISCONNECTED)/ });

/** Every request is late, some never arrive, and some are carried out but never answered. */
async function slowDown(page) {
  const fates = fc.sample(fc.tuple(fc.noBias(fc.nat(300)), fc.noBias(fc.nat(11))), { seed, numRuns: 500 });
  await page.route(/\/api\/v1\/|_rsc=/, async (route) => {
    const [delay, fate] = fates.shift() ?? [0, 2];
    await sleep(100 + delay);
    const response = fate === 0 ? null : await route.fetch();
    await sleep(delay / 2);
    await (fate <= 1 ? route.abort() : route.fulfill({ response }));
  });
}

const screenOf = (page) =>
  reviewRows(page).evaluateAll((rows) => {
    const those = (selector) => rows.filter((row) => row.matches(selector)).map((row) => row.dataset.id);
    return { rows: those("*"), focus: those("[aria-current]")[0], checked: those(":has(:checked)") };
  });

test("random keys on a poor connection do what a model of the inbox does", async ({ sancho, page }) => {
  await importFlags(sancho, FLAGS.slice(0, 40));
  await visit(page, `${sancho.url}/triage`);
  const ids = await rowIds(page);
  const model = inboxModel(ids);
  let loads = 0;
  page.on("load", () => loads++);
  const press = async (key, pause = 0) => {
    await page.keyboard.type(key);
    model.press(key);
    await sleep(pause);
    expect(await screenOf(page), `after ${JSON.stringify(key)}, with seed ${seed}`).toEqual(model.screen());
  };
  await slowDown(page);

  await test.step("the address changes all through a refresh", async () => {
    for (const key of ["m\n", ...Array(10).fill("j"), "z"]) await press(key, 150);
  });

  const keys = fc.tuple(
    fc.noBias(fc.constantFrom(...KEYS)),
    fc.noBias(fc.constantFrom(0, 0, 0, 150, 150, 900)),
  );
  for (const [key, pause] of fc.sample(keys, { seed, numRuns: 50 })) await press(key, pause);

  await test.step("offline, keys wait and say so; a refresh spares what is being typed", async () => {
    await page.unrouteAll({ behavior: "wait" });
    await page.context().setOffline(true);
    for (const key of ["a", "m\n", "x"]) await press(key);
    await expect(page.getByText(/changes not saved yet/)).toBeVisible();
    await page.keyboard.type("mhalf a rea");
    const refreshed = page.waitForResponse(/_rsc=/);
    await page.context().setOffline(false);
    await saved(page);
    await refreshed;
    await page.keyboard.type("son");
    await expect(page.getByRole("combobox")).toHaveValue("half a reason");
    await page.keyboard.press("Escape");
  });

  const inbox = page.getByRole("navigation", { name: "Lists" }).getByRole("link", { name: /^Inbox/ });
  await expect(inbox).toContainText(String(model.screen().rows.length));
  expect(await screenOf(page)).toEqual(model.screen());
  expect(loads).toBe(0);
  expect(new URL(page.url()).searchParams.get("selected")).toBe(model.screen().focus);
  const stored = await statuses(sancho);
  expect(ids.map((id) => stored[id])).toEqual(model.patterns());
  const rules = (await sancho.json("rules", "list")).filter(
    ({ type, absorbed }) => type === "alias" && absorbed > 0,
  );
  expect(rules.map(({ status }) => status).sort()).toEqual(model.rules());
});
