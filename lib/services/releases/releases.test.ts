import { expect, test } from "vitest";
import { onEachDatabase } from "../../testing/database.ts";
import { firstRelease, LONG_AGO, logged, patternOf, STATUS_ALIAS } from "../../testing/releases.ts";

onEachDatabase("releases", (sancho) => {
  test("`if-changed` spares the backtest of a draft with nothing to publish", async () => {
    const backtested = async (input) =>
      (await sancho.api("GET /releases/draft", input)).backtests.map(({ tool }) => tool);
    await firstRelease(sancho);
    expect(await backtested({})).toEqual(["desk"]);
    expect(await backtested({ backtest: "if-changed" })).toEqual([]);
    const { id } = await sancho.api("POST /rules", { rule: { ...STATUS_ALIAS, from: "--stage" } });
    await sancho.api("POST /rules/approve", { ids: [id] });
    expect(await backtested({ backtest: "if-changed" })).toEqual(["desk"]);
  });

  test("AGENTS.md keeps a pattern whose rule absorbs little of it", async () => {
    const lines = ["list", "show", "close"].map((command) => `desk ${command} --max 5`);
    await sancho.send(lines.map((line) => logged(line, LONG_AGO, { session: line })));
    const fixed = { session: lines[1], exitCode: 0, output: "" };
    await sancho.send([logged("desk show --limit 5", LONG_AGO, fixed)]);
    await firstRelease(sancho, { ...STATUS_ALIAS, command: "list", from: "--max", to: "--limit" });
    expect(await patternOf(sancho, "--max")).toMatchObject({ count: 3, status: "new" });
    const { text } = await sancho.api("GET /releases/export", { format: "agents-md" });
    expect(text).toContain("--max");
    expect(text).not.toContain("--status");
  });
});
