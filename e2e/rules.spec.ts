import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { downloaded } from "./dashboard-helpers.ts";
import { expect, test } from "./fixtures.ts";
import { fillRule, importFlags, publish } from "./review-helpers.ts";
import { FLAGS } from "./review-log.ts";
import { visit } from "./visit.ts";

const [{ wrong, right }] = FLAGS;

const FORMS = [
  [
    { "Callers write": "--a", "The real name": "--b" },
    { type: "alias", of: "param", from: "--a", to: "--b" },
  ],
  [
    {
      Normalize: true,
      Parameter: "--p",
      "Mapping 1 from": "urgent",
      "Mapping 1 to": "1",
      "Type of mapping 1 to": ["Number"],
    },
    { type: "normalize", param: "--p", values: { urgent: 1 } },
  ],
  [
    { Coerce: true, Parameter: "--tags", "Split text at": "," },
    { type: "coerce", param: "--tags", to: "array", separator: "," },
  ],
  [
    { Ignore: true, Parameter: "--no-pager" },
    { type: "ignore", param: "--no-pager" },
  ],
  [
    { Default: true, Parameter: "--yes", "Type of value": ["True"] },
    { type: "default", param: "--yes", value: true },
  ],
  [
    { Reshape: true, "Callers write": "--json", "Rewrite as": "--output json" },
    { type: "reshape", from: "--json", to: "--output json" },
  ],
  [
    {
      Tool: "desk",
      Reshape: true,
      "The tool takes JSON input, not a command line": true,
      "Callers write field 1 name": "tag",
      "Callers write field 1 value": "{t}",
      "Rewrite as field 1 name": "tags",
      "Type of rewrite as field 1 value": ["List"],
      "Rewrite as field 1, 1 value": "{t}",
    },
    { type: "reshape", tool: "desk", from: { input: { tag: "{t}" } }, to: { input: { tags: ["{t}"] } } },
  ],
  [
    { Quote: true, Parameter: "#1" },
    { type: "quote", param: "#1" },
  ],
  [
    { Reject: true, Parameter: "--all", "What to do instead": "Name one." },
    { type: "reject", param: "--all", message: "Name one." },
  ],
  [
    { Hint: true, "When a failed call prints": "locked", Advice: "Wait." },
    { type: "hint", contains: "locked", advice: "Wait." },
  ],
  [
    { Command: "list", Retry: true, "When a failed call prints": "429", "Attempts in all": "4" },
    { type: "retry", command: "list", contains: "429", attempts: 4 },
  ],
];

test("each type of rule is written in its form, then tried, released and rolled back", async ({
  sancho,
  page,
}) => {
  test.slow();
  await importFlags(sancho, FLAGS.slice(0, 2));
  // A retry rule is refused for a command that is not marked.
  const contract = join(sancho.home, "depot.json");
  writeFileSync(contract, JSON.stringify({ form: "argv", commands: [{ path: "list", safeToRepeat: true }] }));
  await sancho.json("contract", "add", "depot", contract);
  await visit(page, `${sancho.url}/rules`);
  for (const [fields] of FORMS) {
    await page.getByRole("link", { name: "New rule" }).click();
    await fillRule(page, { Tool: "depot", ...fields });
    await page.getByRole("button", { name: "Save and approve" }).click();
    await expect(page.getByRole("button", { name: "Retire" })).toBeVisible();
    await page.getByRole("navigation").getByRole("link", { name: "Rules" }).click();
  }
  await page.getByRole("link", { name: "11 changes to publish" }).click();
  await publish(page);
  const offered = page.getByRole("region", { name: "Downloads" });
  await expect(offered).toContainText("There is no case to give");
  expect(await downloaded(page, offered.getByRole("button", { name: /^AGENTS.md/ }))).toContain("Name one.");
  await expect(offered.getByRole("button", { name: /^Test cases/ })).toHaveCount(0);
  const downloads = [];
  for (const link of await offered.getByRole("link").all()) downloads.push(await downloaded(page, link));
  expect(downloads).toHaveLength(7);
  await expect(page.getByText("A parser's aliases leave out 9 of 11 rules")).toBeVisible();
  const written = JSON.parse(downloads[0]).rules.map(({ id, revision, ...rule }) => rule);
  expect(written).toEqual(expect.arrayContaining(FORMS.map(([, rule]) => ({ tool: "depot", ...rule }))));

  await test.step("YAML is imported, and approved from the table", async () => {
    await visit(page, `${sancho.url}/rules`);
    await page.getByRole("button", { name: "Import" }).click();
    const dialog = page.getByRole("dialog");
    await dialog.getByLabel("Rules").fill("- { type: ignore, tool: depot, param: --quiet }");
    await dialog.getByRole("button", { name: "Import" }).click();
    await page
      .getByRole("row", { name: /drop --quiet/ })
      .getByRole("checkbox")
      .check();
    await page.getByRole("button", { name: "Approve" }).click();
    await page.getByRole("link", { name: "1 change to publish" }).click();
    await publish(page);

    const { id } = (await sancho.json("rules", "list")).find(({ summary }) => summary.includes("--quiet"));
    await page.getByRole("navigation").getByRole("link", { name: "Rules" }).click();
    await page.getByRole("button", { name: "Import" }).click();
    await dialog.getByLabel("Rules").fill(`- { id: ${id}, type: ignore, tool: depot, param: --hush }`);
    await dialog.getByRole("button", { name: "Import" }).click();
    await expect(dialog).toContainText(/by Owner.*--quiet.*--hush.*Nothing was imported yet/);
    await expect(dialog.getByRole("button", { name: "Import and revise them" })).toBeVisible();
  });

  await test.step("the playground decides under any release, and keeps its state in the address", async () => {
    await visit(page, `${sancho.url}/playground`);
    const decision = page.getByRole("region", { name: "Decision" });
    const layer = (name) => decision.getByRole("listitem", { name });
    await page.getByLabel("Shell line").fill("depot list --quiet --p urgent | head");
    await expect(decision).toContainText(/Runsdepot list --p 1 .*\| head/);
    await expect(layer("Parse")).toContainText("--quiet");
    await expect(layer("Normalize")).toContainText("urgent");
    await page.getByText("Failure and environment").click();
    await page.getByLabel("Suppose that it fails").fill("error: locked");
    await expect(layer("Execute")).toContainText("Wait.");
    await page.getByRole("button", { name: "Rule set: Draft" }).click();
    await page.getByRole("option", { name: "Release 1" }).click();
    await expect(layer("Parse")).not.toContainText("--quiet");
    await page.getByLabel("Shell line").fill("depot list --all");
    await expect(page).toHaveURL(/line=depot\+list\+--all/);
    await visit(page, page.url());
    await expect(decision).toContainText("Name one.");
    await expect(layer("Execute")).toContainText("Not reached");
    await page.getByRole("button", { name: "Tool with JSON input" }).click();
    await page.getByLabel("Tool", { exact: true }).fill("desk/add");
    await page.getByLabel("Input").fill('{"tag":"bug"}');
    await expect(decision).toContainText('{"tags":["bug"]}');
  });

  await visit(page, `${sancho.url}/releases/1`);
  await page.getByRole("button", { name: "Roll back to this" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Roll back" }).click();
  await expect(page.getByRole("heading", { name: "Release 3", exact: true })).toBeVisible();
  await expect(page.getByRole("region", { name: "Rules" }).getByRole("listitem").first()).toContainText(
    /Removed.*drop --quiet/,
  );
});

test("the editor suggests from the contract, and backtests as one types", async ({ page, demo }) => {
  await visit(page, `${demo.url}/rules/new?tool=tracker`);
  const backtest = page.getByRole("region", { name: "Backtest" });
  await page.getByRole("button", { name: "Save as a proposal" }).click();
  await expect(page.getByLabel("Callers write")).toHaveAccessibleDescription("This is required.");

  await fillRule(page, {
    Command: "issue list",
    Normalize: true,
    Parameter: "--state",
    "Mapping 1 from": "in progress",
  });
  const options = () =>
    page
      .getByLabel("Mapping 1 to", { exact: true })
      .evaluate((input) => [...(input.list?.options ?? [])].map(({ value }) => value));
  await expect.poll(options).toContain("unstarted");
  await fillRule(page, { "Mapping 1 to": "started" });
  await expect(backtest).toContainText(/Absorbs [1-9]/);
  await expect(backtest).toContainText("Changes no working call");

  await fillRule(page, { Reject: true, "What to do instead": "No." });
  await expect(backtest).toContainText(/Changes \d+ working calls/);
  await fillRule(page, { Tool: "never-seen" });
  await expect(backtest.getByText("No evidence")).toHaveCount(2);
});

test.describe(() => {
  test.use({ expectedErrors: /409/ });

  test("the second of two editors is told, and loses nothing", async ({ sancho, page }) => {
    await importFlags(sancho, FLAGS.slice(0, 1));
    const [{ id }] = await sancho.json("rules", "list");
    const first = await page.context().newPage();
    for (const each of [first, page]) await visit(each, `${sancho.url}/rules/${id}/edit`);
    await fillRule(first, { "Callers write": `${wrong}s` });
    await fillRule(page, { "Callers write": `${wrong}-mine` });
    await first.getByRole("button", { name: "Save as a proposal" }).click();
    await expect(first.getByText("Revision 2", { exact: true })).toBeVisible();

    await page.getByRole("button", { name: "Save as a proposal" }).click();
    const conflict = page.getByRole("alert", { name: "Edit conflict" });
    await expect(conflict).toContainText("Owner saved revision 2 while you were editing");
    await expect(conflict.locator("del")).toHaveText(`${wrong}s`);
    await expect(page.getByLabel("Callers write")).toHaveValue(`${wrong}-mine`);
    await conflict.getByRole("button", { name: "Save mine as a new revision" }).click();
    await expect(page.getByRole("heading", { level: 1 })).toContainText(`${wrong}-mine → ${right}`);
    await expect(page.getByRole("region", { name: "Revisions" }).getByRole("listitem").nth(1)).toContainText(
      `${wrong}s`,
    );
  });
});
