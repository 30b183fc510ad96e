import { expect, test } from "vitest";
import { readOwnCalls } from "../../logs/own-calls.ts";
import { patternAftermath } from "../../queries/pattern-aftermath.ts";
import { triageQueue } from "../../queries/review-queue.ts";
import { runtimeList } from "../../queries/runtime-list.ts";
import { onOneDatabase } from "../../testing/database.ts";
import {
  firstRelease,
  LONG_AGO,
  logged,
  patternOf,
  release,
  runUnder,
  STATUS_ALIAS,
} from "../../testing/releases.ts";

const WRONG = "desk list --status open";
const MAX_ALIAS = { ...STATUS_ALIAS, from: "--max", to: "--limit" };

onOneDatabase("a pattern after its release", (sancho) => {
  async function standing(token = "--status") {
    const { id, status, layer } = await patternOf(sancho, token);
    const { layer: catcher, ...aftermath } = await patternAftermath(sancho.context, id);
    return { id, status, layer, catcher, ...aftermath };
  }
  const inbox = async () =>
    (await triageQueue(sancho.context, {}, "inbox", "")).items.map(({ pattern }) => pattern.token);

  test("old logs imported late are history, and a call of unknown release is shown as that", async () => {
    await firstRelease(sancho);
    await sancho.send([
      logged(WRONG, LONG_AGO + 60_000, { session: "late" }),
      logged(WRONG, null, { session: "undated" }),
      logged(WRONG, Date.now() + 1000, { session: "unwrapped" }),
      logged(WRONG, Date.now() + 1000, { session: "never published", release: 9 }),
    ]);
    expect(await standing()).toMatchObject({
      status: "covered",
      layer: 1,
      history: 3,
      unknownRelease: 2,
      failed: 0,
    });
    expect(await inbox()).toEqual([]);
  });

  test("a log that names a release before it exists is no regression once it does", async () => {
    await sancho.send([logged(WRONG, null, { session: "early", release: 1 })]);
    await firstRelease(sancho);
    await sancho.send([logged("desk list", null, { session: "early" })]);
    expect(await standing()).toMatchObject({ status: "covered", failed: 0 });
  });

  test("a stale bundle is a rollout gap", async () => {
    await firstRelease(sancho);
    await runUnder(sancho, 1, ["desk list --max 5", "desk list --limit 5"]);
    expect(await standing("--max")).toMatchObject({ status: "new", layer: 2, catcher: "parse" });
    await release(sancho, MAX_ALIAS);
    await runUnder(sancho, 1, ["desk list --max 9"], { time: Date.now() + 1000 });
    expect(await standing("--max")).toMatchObject({
      status: "covered",
      coveredBy: 2,
      rolloutGap: 1,
      history: 1,
    });
    expect((await runtimeList(sancho.context)).runtimes).toMatchObject([{ release: 1, behind: true }]);
  });

  test("it regresses when a covering release lets it through, until it is acknowledged or covered again", async () => {
    await sancho.send([logged(WRONG, LONG_AGO)]);
    await release(sancho, { ...STATUS_ALIAS, command: "list" });
    await runUnder(sancho, 1, ["desk find --status open", "desk find --status done"]);
    const { id, ...regressed } = await standing();
    expect(regressed).toMatchObject({ status: "regressed", failed: 2, failedUnder: 1 });
    expect(await inbox()).toEqual(["--status"]);

    const acknowledge = (failed) =>
      sancho.api("POST /patterns/acknowledge", { ids: [id], seen: { [id]: { failed } } });
    await expect(acknowledge(1)).rejects.toThrow("1 more call failed since you saw this pattern");
    expect((await standing()).status).toBe("regressed");
    await acknowledge(2);
    expect((await standing()).status).not.toBe("regressed");
    await runUnder(sancho, 1, ["desk find --status new"], { time: Date.now() + 1000 });
    expect((await standing()).status).toBe("regressed");

    await release(sancho, { ...STATUS_ALIAS, command: "find" });
    await runUnder(sancho, 1, ["desk find --status old"], { time: Date.now() + 2000 });
    expect((await standing()).status).toBe("covered");
  });

  test("it regresses when the tool refuses what its rule wrote", async () => {
    await firstRelease(sancho);
    await runUnder(sancho, 1, [WRONG], { flags: ["--phase"] });
    expect(await standing()).toMatchObject({ status: "regressed", failed: 1 });
  });

  test("a log's own `release` can show a regression", async () => {
    await firstRelease(sancho);
    await sancho.send([logged(WRONG, Date.now(), { session: "later", release: 1 })]);
    expect((await standing()).status).toBe("regressed");
  });

  test.each([
    { type: "reject", tool: "desk", param: "--status", message: "Use --state." },
    { type: "hint", tool: "desk", contains: "unknown option '--status'", advice: "Use --state." },
  ])("a call that a $type rule answered is no regression", async (rule) => {
    await sancho.send([logged(WRONG, LONG_AGO)]);
    await release(sancho, rule);
    const output = "error: unknown option '--status'";
    await sancho.send([logged(WRONG, Date.now(), { session: "later", release: 1, output })]);
    expect(await standing()).toMatchObject({ status: "covered", answered: 1, failed: 0 });
  });

  test("a rollback uncovers it, and what fails then has not regressed", async () => {
    await firstRelease(sancho);
    await runUnder(sancho, 1, ["desk list --max 5"]);
    await release(sancho, MAX_ALIAS);
    await sancho.api("POST /releases/{number}/rollback", { number: 1 });
    await runUnder(sancho, 3, ["desk list --max 9", WRONG], { time: Date.now() + 1000 });
    expect(await standing("--max")).toMatchObject({ status: "new", failed: 0, rolloutGap: 0 });
    expect(await standing()).toMatchObject({ status: "covered", absorbed: 1 });
  });

  test("a first mistake that names a release is Layer 2, whatever its date", async () => {
    await firstRelease(sancho);
    await sancho.send([
      logged("desk list --max 5", LONG_AGO, { release: 1 }),
      logged("desk show --wide", null, { release: 1 }),
      logged("desk find --late", LONG_AGO),
      logged("desk find --late", LONG_AGO + 1000, { release: 1 }),
    ]);
    const layers = await Promise.all(["--max", "--wide", "--late"].map(standing));
    expect(layers.map(({ layer }) => layer)).toEqual([2, 2, 1]);
  });

  test("the gate passes Layer 1's backlog, but not what is absent, regressed or new in Layer 2", async () => {
    const gate = async (...lines) => {
      const { calls } = readOwnCalls(
        lines.map((line) => logged(line, LONG_AGO)),
        { terms: [] },
      );
      const { newPatterns } = await sancho.api("POST /calls/check", { calls });
      return newPatterns.map(({ token, reason }) => `${token} ${reason}`).sort();
    };
    await sancho.send([logged("desk show --old", LONG_AGO)]);
    await firstRelease(sancho);
    expect(await gate("desk show --old", WRONG)).toEqual([]);
    await runUnder(sancho, 1, ["desk list --max 5"]);
    await sancho.send([logged(WRONG, Date.now(), { session: "later", release: 1 })]);
    expect(await gate("desk list --max 5", WRONG, "desk show --wide")).toEqual([
      "--max new",
      "--status regressed",
      "--wide absent",
    ]);
    await sancho.api("POST /patterns/review", { ids: [(await standing("--max")).id], review: "open" });
    expect(await gate("desk list --max 5")).toEqual([]);
  });

  test("a draft is published only as it was shown", async () => {
    await firstRelease(sancho);
    const shown = await sancho.api("GET /releases/draft");
    const { id } = await sancho.api("POST /rules", { rule: MAX_ALIAS });
    await sancho.api("POST /rules/approve", { ids: [id] });
    await expect(sancho.api("POST /releases", { digest: shown.digest })).rejects.toMatchObject({
      code: "conflict",
    });
    for (const version of [2, 3]) {
      const { digest } = await sancho.api("GET /releases/draft");
      expect(await sancho.api("POST /releases", { digest })).toEqual({ version, rules: 2 });
    }
  });

  test("an older mistake moves a pattern to Layer 1, unless it has been reviewed", async () => {
    await firstRelease(sancho);
    await runUnder(sancho, 1, ["desk list --max 5", "desk show --wide"]);
    await sancho.api("POST /patterns/review", { ids: [(await standing("--max")).id], review: "open" });
    await sancho.send([logged("desk list --max 5", LONG_AGO), logged("desk show --wide", LONG_AGO)]);
    expect([(await standing("--max")).layer, (await standing("--wide")).layer]).toEqual([2, 1]);
  });
});
