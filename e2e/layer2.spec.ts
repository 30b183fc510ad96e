import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { downloaded } from "./dashboard-helpers.ts";
import { expect, expectAccessible, test } from "./fixtures.ts";
import { downloadBundle, learnedRules, publish, reviewRows, saved, TRACKER } from "./review-helpers.ts";
import { visit } from "./visit.ts";

test.use({ expectedErrors: /409/ });

const SLOW = { timeout: 60_000 };
const STATUS = "issue list --status started";

const region = (page, name) => page.getByRole("region", { name });

async function execAll(sancho, bundle, lines, runtime = "laptop") {
  const codes = [];
  for (const line of lines) {
    const words = ["exec", "--bundle", bundle, "--", TRACKER, ...line.split(" ")];
    codes.push((await sancho.run(words, { env: { SANCHO_RUNTIME: runtime } })).code);
  }
  return codes;
}

/** Decisions reach the dashboard by themselves, a moment after the call. */
const eventually = (page, url, check) =>
  expect(async () => {
    await page.goto(url);
    await check({ timeout: 2000 });
  }).toPass(SLOW);

async function approveInTriage(page, sancho, flag) {
  const row = reviewRows(page).filter({ hasText: flag });
  await eventually(page, `${sancho.url}/triage?q=${flag}`, (soon) =>
    expect(region(page, "Selected").getByRole("article").first()).toContainText("Recommended", soon),
  );
  const shown = await region(page, "Selected").innerText();
  // A key is lost until the list's own script has loaded.
  await expect(async () => {
    await page.keyboard.press("a");
    await expect(row).toHaveCount(0, { timeout: 1000 });
  }).toPass(SLOW);
  await saved(page);
  return shown;
}

async function publishNext(page, sancho) {
  await visit(page, `${sancho.url}/releases`);
  await publish(page);
  const bundle = join(sancho.home, `release-${page.url().match(/releases\/(\d+)/)[1]}.json`);
  renameSync(await downloadBundle(page, sancho), bundle);
  return bundle;
}

test("twice round the loop with the real tracker, and then what can go wrong", async ({ sancho, page }) => {
  test.setTimeout(300_000);
  // A runtime's hour stands for a session, so a mistake and its fix must fall within one.
  const leftOfHour = 3_600_000 - (Date.now() % 3_600_000);
  if (leftOfHour < 30_000) await page.waitForTimeout(leftOfHour);
  await sancho.json("import", join(TRACKER, "../calls.jsonl"));
  // A foreseen rule would absorb --status, which must arrive as a new mistake.
  const recommended = (await learnedRules(sancho)).filter((rule) => rule.recommended);
  await sancho.json("rules", "approve", ...recommended.map(({ id }) => id));
  const first = await publishNext(page, sancho);
  const effect = (release) => region(page, `Before and after release ${release}`);

  await test.step("hits and a new mistake arrive", async () => {
    const lines = ["issue list --priority high", STATUS, "issue list --state started", "team list"];
    expect(await execAll(sancho, first, lines)).toEqual([0, 2, 0, 0]);
    await eventually(page, `${sancho.url}/releases`, (soon) =>
      expect(effect(1)).toContainText("After: 1 of 4 calls", soon),
    );
    await expect(effect(1)).toContainText("1 call absorbed, 1 still wrong");
    await expect(effect(1)).toContainText("Too little data");
    await page.goto(`${sancho.url}/rules?sort=-hits`);
    await page
      .getByRole("table")
      .getByRole("link", { name: /--priority high/ })
      .click();
    await expect(region(page, "Hits")).toContainText("Absorbed the mistake in 1 call.");
    await expectAccessible(page);
  });

  expect(await approveInTriage(page, sancho, "--status")).toMatch(/Layer 2[\s\S]*The parse layer/);
  const second = await publishNext(page, sancho);
  const { id } = (await sancho.json("catalog")).find(({ token }) => token === "--status");
  const pattern = `${sancho.url}/patterns/${id}`;
  const status = async () => (await sancho.json("catalog")).find((each) => each.id === id).status;

  await test.step("the rate falls", async () => {
    expect(await execAll(sancho, second, [STATUS, "user list"])).toEqual([0, 0]);
    await eventually(page, `${sancho.url}/releases`, (soon) =>
      expect(effect(2)).toContainText("After: 0 of 2 calls", soon),
    );
    await expect(effect(2)).toContainText("25% → 0%");
  });

  await test.step("a stale bundle and a late import are no regression", async () => {
    expect(await execAll(sancho, first, [STATUS], "ci")).toEqual([2]);
    await eventually(page, pattern, (soon) =>
      expect(region(page, "Since its release")).toContainText("Rollout gap1 call", soon),
    );
    const late = { time: "2024-03-04T10:00:00Z", command: `tracker ${STATUS}`, exitCode: 2 };
    const output = "tracker: error: unrecognized arguments: --status started";
    writeFileSync(join(sancho.home, "late.jsonl"), JSON.stringify({ ...late, output }));
    await sancho.json("import", join(sancho.home, "late.jsonl"));
    await page.reload();
    await expect(region(page, "Since its release")).toContainText("History2 calls");
    expect(await status()).toBe("covered");
    await page.goto(`${sancho.url}/releases`);
    await expect(region(page, "Runtimes").getByRole("listitem")).toHaveText([
      /ci.*Rollout gapRelease 1/,
      /laptop.*Release 2/,
    ]);
    await expectAccessible(page);
  });

  await test.step("a failure under the covering release is one", async () => {
    expect(await execAll(sancho, second, ["label list --status started"])).toEqual([2]);
    await eventually(page, `${sancho.url}/triage`, (soon) =>
      expect(region(page, "Selected")).toContainText("Regressed: release 2 covers this pattern", soon),
    );
    await visit(page, pattern);
    await expectAccessible(page);
    expect(await execAll(sancho, second, ["team list --status started"])).toEqual([2]);
    const count = async () => (await sancho.json("catalog")).find((each) => each.id === id).count;
    await expect.poll(count, SLOW).toBe(5);
    await page.getByRole("button", { name: "Acknowledge" }).click();
    await expect(page.getByText("1 more call failed since you saw this pattern.")).toBeVisible();
    await expect(region(page, "Since its release")).toContainText("Failed2 calls");
    await page.getByRole("button", { name: "Acknowledge" }).click();
    await expect(page.getByText("Regressed: release 2")).toBeHidden();
  });

  await test.step("a rollback uncovers it", async () => {
    await visit(page, `${sancho.url}/releases/1`);
    await page.getByRole("button", { name: /^Roll back/ }).click();
    await page
      .getByRole("dialog")
      .getByRole("button", { name: /^(Roll back|Publish)/ })
      .click();
    await expect(page).toHaveURL(/releases\/3/);
    expect(await execAll(sancho, await downloadBundle(page, sancho), [STATUS])).toEqual([2]);
    await eventually(page, page.url(), (soon) => expect(effect(3)).toContainText("After: 1 of 1 call", soon));
    expect(await status()).toBe("new");
  });
});

test("the demo shows both layers, and what to redesign", async ({ page, demo }) => {
  await page.goto(demo.url);
  await expect(region(page, "The five layers")).toContainText(
    /Parse.*fixed.*Normalize.*fixed.*Validate2stopped/,
  );
  await page.getByRole("link", { name: "Before and after" }).click();
  await expect(region(page, "Before and after release 1")).toContainText("The mistake rate fell");

  await page.goto(`${demo.url}/releases/1`);
  const cut = page.getByRole("button", { name: /^AGENTS.md Only the 20 costliest/ });
  expect(await downloaded(page, cut)).toContain("## Calling tools");
  await page.goto(`${demo.url}/tools`);
  await page.getByRole("link", { name: "tracker", exact: true }).click();
  await page.getByRole("link", { name: "Redesign" }).click();
  await region(page, "What to change in the tool").getByRole("button", { name: "Brief" }).first().click();
  await expect(page.getByRole("dialog")).toContainText("Regression cases");
});
