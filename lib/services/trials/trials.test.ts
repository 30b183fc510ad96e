import { expect, test } from "vitest";
import { parseFilter } from "../../queries/filter.ts";
import { mistakeRate } from "../../queries/mistake-rate.ts";
import { patternAftermath } from "../../queries/pattern-aftermath.ts";
import { releaseEffect } from "../../queries/release-effect.ts";
import { sessionList } from "../../queries/session-list.ts";
import { trialView } from "../../queries/trial-view.ts";
import { onOneDatabase } from "../../testing/database.ts";

const ERROR = "usage: desk list\ndesk: error: unrecognized arguments: --status open";
const ABOUT = { name: "t.yaml", tool: "desk", agent: "a", harness: "trial", planned: 1, patience: 60 };
const RUN = {
  task: 1,
  repeat: 1,
  taskKey: "k",
  title: "List",
  ending: "finished",
  passed: true,
  tokens: null,
  durationMs: 1,
};

onOneDatabase("trials", (sancho) => {
  test("their calls are evidence and can be filtered, but are none of a release's", async () => {
    await sancho.send([
      {
        session: "s",
        time: "2026-01-01T00:00:00Z",
        command: "desk list --status open",
        exitCode: 2,
        output: ERROR,
      },
      { session: "s", time: "2026-01-01T00:00:01Z", command: "desk list --state open", exitCode: 0 },
    ]);
    const rule = {
      tool: "desk",
      command: "list",
      type: "alias",
      of: "param",
      from: "--status",
      to: "--state",
    };
    const [ruleId] = (await sancho.api("POST /rules/import", { text: JSON.stringify([rule]) })).ids;
    await sancho.api("POST /rules/approve", { ids: [ruleId] });
    await sancho.api("POST /releases");
    const [pattern] = await sancho.catalog();
    const field = () =>
      Promise.all([releaseEffect(sancho.context, 1), patternAftermath(sancho.context, pattern.id)]);
    const before = await field();

    const { trial, bundle } = await sancho.api("POST /trials", { ...ABOUT, rules: "current" });
    const made = {
      time: new Date().toISOString(),
      catalog: JSON.parse(bundle).catalog,
      release: 1,
      adapter: "wrapper",
      runtime: "r",
    };
    const call = { argv: ["desk", "list", "--status", "open"] };
    const rewritten = { argv: ["desk", "list", "--state", "open"] };
    const steps = [{ layer: "parse", rule: ruleId, note: "" }];
    const decisions = [
      {
        ...made,
        id: "failed",
        call,
        outcome: "pass",
        steps: [],
        result: { status: "failed", exitCode: 2, output: ERROR },
      },
      { ...made, id: "mended", call, rewritten, outcome: "rewrite", steps, result: { status: "ok" } },
    ];
    for (const _twice of [1, 2])
      await sancho.api("POST /trials/{id}/runs", { id: trial.id, ...RUN, decisions });
    const figures = { status: "done", sessions: 1, calls: 2, failed: 1, absorbed: 1, tasksPassed: 1 };
    expect(await sancho.api("POST /trials/{id}/finish", trial)).toMatchObject(figures);

    expect(await sancho.catalog()).toMatchObject([{ id: pattern.id, count: 2, status: "covered" }]);
    expect(await field()).toEqual(before);
    expect([await sancho.db.prisma.hit.count(), await sancho.db.prisma.runtime.count()]).toEqual([0, 0]);
    for (const [project, sessions] of [
      [undefined, 2],
      ["trial:any", 1],
      ["trial:none", 1],
      [`trial:${trial.id}`, 1],
    ]) {
      expect((await mistakeRate(sancho.context, parseFilter({ project }))).calls).toBe(2 * sessions);
      const { rows } = await sessionList(sancho.context, { params: { project } });
      expect([rows.length, rows.some(({ name }) => name === "s")]).toEqual([
        sessions,
        !project || project === "trial:none",
      ]);
    }

    expect(await sancho.api("DELETE /trials/{id}", trial)).toEqual({ calls: 2 });
    expect(await sancho.catalog()).toMatchObject([{ count: 1 }]);
    expect(await sancho.db.prisma.import.count()).toBe(1);
  });

  test("the usual comparison passes over a trial that was cut short", async () => {
    const ids = [];
    for (const ending of ["finished", "interrupted", "finished"]) {
      const { trial } = await sancho.api("POST /trials", { ...ABOUT, rules: "none" });
      await sancho.api("POST /trials/{id}/runs", { id: trial.id, ...RUN, ending, decisions: [] });
      ids.push((await sancho.api("POST /trials/{id}/finish", trial)).id);
    }
    expect((await trialView(sancho.context, ids[2], null)).before.id).toBe(ids[0]);
  });

  test("one that falls silent counts as interrupted, and one that cannot run is never opened", async () => {
    const { trial, bundle } = await sancho.api("POST /trials", { ...ABOUT, rules: "current" });
    expect([trial.status, trial.rules, bundle]).toEqual(["running", "none", null]);
    await sancho.db.prisma.trial.updateMany({ data: { activeAt: new Date(Date.now() - 61_000) } });
    await expect(sancho.api("POST /trials", { ...ABOUT, rules: 4 })).rejects.toThrow(
      "There is no release 4.",
    );
    await expect(sancho.api("POST /trials", { ...ABOUT, rules: "none", dry: true })).rejects.toThrow(
      "needs a contract",
    );
    const other = { ...ABOUT, tool: "lamp", rules: "none", compare: trial.id };
    await expect(sancho.api("POST /trials", other)).rejects.toThrow("is of desk, not of lamp");
    expect((await sancho.api("GET /trials")).items).toMatchObject([{ status: "interrupted" }]);
  });
});
