import { expect, test } from "vitest";
import { decide } from "../../runtime/decide.ts";
import { readBundle } from "../../runtime/schema.ts";
import { onOneDatabase } from "../../testing/database.ts";
import { firstRelease, LONG_AGO, logged, patternOf, release, STATUS_ALIAS } from "../../testing/releases.ts";

onOneDatabase("releases", (sancho) => {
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

  test("a release mends a routed call, and its decision counts as absorbed", async () => {
    const routed = (tool_input) => ({ tool_name: "list_issues", tool_input });
    const wrong = routed({ labels: "bug" });
    const failed = { isError: true, output: "data/labels must be array" };
    await sancho.send([
      { session: "s", id: "c1", server: "hub", tool: "invoke_tool", input: wrong, ...failed },
    ]);
    const [ruleId] = await release(sancho, { type: "coerce", tool: "hub", param: "labels", to: "array" });
    const bundle = readBundle((await sancho.api("GET /releases/export", {})).text);
    const call = { tool: "hub/invoke_tool", input: wrong };
    const { outcome, steps, input } = decide(bundle, call);
    expect(input).toEqual(routed({ labels: ["bug"] }));

    const origin = { id: "routed1", time: new Date().toISOString(), adapter: "proxy", runtime: "laptop" };
    const ran = { call, rewritten: { ...call, input }, outcome, steps, result: { status: "ok" } };
    await sancho.api("POST /decisions", {
      decisions: [{ ...origin, catalog: bundle.catalog, release: 1, ...ran }],
    });
    expect(await sancho.db.prisma.hit.findMany({ where: { ruleId } })).toMatchObject([
      { effect: "absorbed" },
    ]);
  });

  test("an export that is made from the logs says when it is empty", async () => {
    const notes = async (format) => (await sancho.api("GET /releases/export", { format })).notes;
    await release(sancho, STATUS_ALIAS);
    expect(await notes("cases")).toEqual([expect.stringContaining("no case to give")]);
    expect(await notes("agents-md")).toEqual(["There is no advice to give yet."]);
    await sancho.send([logged("desk list --status open", LONG_AGO)]);
    expect(await notes("cases")).toEqual([]);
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
