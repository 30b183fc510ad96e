import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { packagePath } from "../lib/package-root.ts";
import { expect, expectAccessible, test } from "./fixtures.ts";
import { visit } from "./visit.ts";

const EXAMPLE = packagePath("examples/trial/scripted.yaml");
const SLOW = { timeout: 60_000 };
// The first is wrong: it makes the call work, and leaves the issue cancelled.
const RULES = [
  {
    tool: "tracker",
    command: "issue update",
    type: "normalize",
    param: "--state",
    values: { done: "canceled" },
  },
  { tool: "tracker", command: "issue update", type: "alias", of: "param", from: "--labels", to: "--label" },
];

test("from an empty dashboard to a trial that shows a rule's wrong answer", async ({ page, sancho }) => {
  const region = (name) => page.getByRole("region", { name, exact: true });
  await visit(page, sancho.url);
  await expect(region("I have a tool")).toContainText("sancho trial init");
  await page.getByRole("link", { name: "Trials" }).click();
  await expect(page.getByText("No trial has run yet")).toBeVisible();
  const before = await sancho.json("trial", "run", EXAMPLE, "--jobs", "5");
  expect(before).toMatchObject({
    sessions: 5,
    calls: 10,
    failed: 5,
    absorbed: 0,
    tasksPassed: 3,
    tasksChecked: 4,
  });
  await expect(page.getByRole("row", { name: before.id })).toContainText("3 of 4", SLOW);

  const rules = join(sancho.home, "rules.yaml");
  writeFileSync(rules, JSON.stringify(RULES));
  await sancho.json("rules", "import", rules, "--approve");
  const after = await sancho.run([
    "trial",
    "run",
    EXAMPLE,
    "--jobs",
    "4",
    "--rules",
    "draft",
    "--compare",
    before.id,
    "--json",
  ]);
  expect(JSON.parse(after.stdout)).toMatchObject({ calls: 9, failed: 3, absorbed: 2, tasksPassed: 3 });
  expect(after).toMatchObject({ code: 1, stderr: expect.stringContaining("“Close ENG-101.” passed 1 of 1") });

  await visit(page, `${sancho.url}/releases`);
  await expect(region("The draft's latest trial")).toContainText("1 task passed before and fails");
  await page.getByRole("link", { name: "Open the trial" }).click();
  await expect(region("Figures").getByRole("row", { name: "Failure rate" })).toContainText(
    /5 of 10 calls \(24% to 76%\).*3 of 9/,
  );
  await expect(page.getByRole("main").getByRole("alert")).toContainText(
    /Close ENG-101.*A rule acted.*canceled/,
  );
  await expect(region("Tasks").getByRole("row").nth(1)).toContainText(
    /Close ENG-101.*Passed.*Failed its check/,
  );
  await expect(region("Patterns that stayed")).toContainText("--status");
  await expectAccessible(page);
  await region("Patterns that went").getByRole("row", { name: "--labels" }).getByRole("link").click();
  await expect(page.getByRole("main")).toContainText("issue update ENG-104 --labels ui");
  await expect(page.getByRole("button", { name: `Trials: Trial ${before.id}` })).toBeVisible();
});

// Only a dashboard that holds the database keeps the key from the command line, and so passes its requests on.
test.describe(() => {
  test.use({ embedded: true });
  test("the model from Settings drafts tasks and does them, and the page follows", async ({
    page,
    sancho,
  }) => {
    const keys = new Set();
    let answer;
    const held = new Promise((resolve) => {
      answer = resolve;
    });
    const replies = [
      { content: '{"tasks": ["Show me everything.", "Use --all."]}' },
      held.then(() => ({
        tool_calls: [{ id: "c", function: { name: "desk", arguments: '{"args": ["--all"]}' } }],
      })),
      { content: "Done." },
    ];
    const model = createServer(async (request, response) => {
      keys.add(request.headers.authorization);
      response.end(
        JSON.stringify({ choices: [{ message: await replies.shift() }], usage: { total_tokens: 50 } }),
      );
    });
    await once(model.listen(0, "127.0.0.1"), "listening");
    const baseUrl = `http://127.0.0.1:${model.address().port}/v1`;
    await page.request.put(`${sancho.url}/api/v1/adviser`, {
      data: { baseUrl, model: "mock", key: "secret" },
    });
    const [desk, file] = [join(sancho.home, "desk"), join(sancho.home, "trial.yaml")];
    writeFileSync(desk, "#!/bin/sh\nprintf 'Usage: desk [options]\\n\\nOptions:\\n  --all  everything\\n'", {
      mode: 0o755,
    });
    expect(await sancho.json("trial", "init", "--out", file, "--", desk)).toMatchObject({
      drafted: true,
      tasks: 1,
    });
    expect(readFileSync(file, "utf8")).toContain("Model-generated");

    await visit(page, `${sancho.url}/trials`);
    const running = sancho.json("trial", "run", file);
    await page.getByRole("link", { name: "trial.yaml" }).click(SLOW);
    await expect(page.getByText("Running: 0 of 1 run ended.")).toBeVisible();
    answer();
    await expect(page.getByRole("region", { name: "Tasks" })).toContainText(
      /Show me everything.*Finished1 call/,
      SLOW,
    );
    expect(await running).toMatchObject({ calls: 1, failed: 0, tokens: 100 });
    expect([...keys]).toEqual(["Bearer secret"]);
    model.close();
  });
});
