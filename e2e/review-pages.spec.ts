import { expect, expectAccessible, test } from "./fixtures.ts";
import { fillRule, importFlags, learnedRules } from "./review-helpers.ts";
import { FLAGS } from "./review-log.ts";
import { visit } from "./visit.ts";

/** A table that scrolls inside its frame hides a column as surely as a page that does. */
const spills = (page) =>
  page.evaluate(() => {
    const frames = [document.documentElement, ...document.querySelectorAll(":has(> table)")];
    return Math.max(...frames.map((frame) => frame.scrollWidth - frame.clientWidth));
  });

test("the pages for deciding pass axe in both themes and fit a phone, empty and full", async ({
  sancho,
  page,
}) => {
  test.slow();
  const inspect = async (path) => {
    await page.setViewportSize({ width: 1440, height: 900 });
    await visit(page, sancho.url + path);
    await expectAccessible(page);
    await page.setViewportSize({ width: 375, height: 740 });
    await expect.poll(() => spills(page), { message: `${path} on a phone` }).toBeLessThanOrEqual(0);
  };
  for (const path of ["/triage", "/rules", "/playground", "/releases"]) await inspect(path);

  await importFlags(sancho, FLAGS.slice(0, 4));
  const [[pattern], [first, second, third]] = [await sancho.json("catalog"), await learnedRules(sancho)];
  await sancho.json("rules", "approve", first.id);
  await sancho.json("release");
  await sancho.json("rules", "approve", second.id);
  const line = encodeURIComponent(
    `depot list ${FLAGS.map(({ wrong }) => `${wrong} x`)
      .slice(0, 4)
      .join(" ")}`,
  );
  const pages = [
    "/rules",
    "/rules?recommended=1",
    `/rules/${first.id}`,
    `/patterns/${pattern.id}`,
    `/playground?line=${line}`,
    "/releases",
    "/releases/1",
  ];
  for (const path of [...pages, `/rules/${third.id}/edit`]) await inspect(path);

  await fillRule(page, { Reshape: true, "The tool takes JSON input, not a command line": true });
  await expectAccessible(page);
  await inspect("/triage");
  await page.keyboard.press("s");
  await expect(page.getByRole("dialog")).toBeVisible();
  await expectAccessible(page);
});

test("a pattern is recategorised, commented on and unmerged, and its history tells of each", async ({
  sancho,
  page,
  request,
}) => {
  await importFlags(sancho, FLAGS.slice(0, 2));
  const [kept, merged] = await sancho.json("catalog");
  await expect(
    await request.post(`${sancho.url}/api/v1/patterns/merge`, { data: { ids: [merged.id], into: kept.id } }),
  ).toBeOK();
  await page.goto(`${sancho.url}/patterns/${merged.id}`);
  await expect(page).toHaveURL(`${sancho.url}/patterns/${kept.id}`);
  await visit(page, page.url());
  await expect(page.getByText("in 4 sessions", { exact: true })).toBeVisible();

  await page.getByLabel("Category").selectOption({ label: "Format" });
  await page.getByRole("textbox", { name: "Comment" }).fill("<b>Seen</b> in CI too");
  await page.getByRole("button", { name: "Comment" }).click();
  await page.getByRole("button", { name: "Unmerge" }).click();
  await expect(page.getByText("in 2 sessions", { exact: true })).toBeVisible();
  const history = page.getByRole("region", { name: "History" }).getByRole("listitem");
  await expect(history).toContainText([
    "merged in 1 pattern",
    "filed it under Format",
    "<b>Seen</b> in CI too",
    "unmerged a pattern",
  ]);

  await page.getByRole("region", { name: "Evidence" }).getByRole("link").first().click();
  await expect(page).toHaveURL(/\/sessions\/.*call=/);
});
