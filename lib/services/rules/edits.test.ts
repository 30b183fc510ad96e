import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { randomId } from "../../digest.ts";
import { triageCounts } from "../../queries/triage-counts.ts";
import { slip } from "../../testing/calls.ts";
import { onOneDatabase, openTestDatabase, workbench } from "../../testing/database.ts";
import { postgresUrl } from "../../testing/postgres.ts";
import { restore } from "../backup/restore.ts";
import { OWNER } from "../context.ts";
import { planRollback } from "../releases/rollback-plan.ts";

const alias = (from, to) => ({ type: "alias", of: "param", tool: "shop", from, to });
const ANA = { ...OWNER, id: "ana", name: "Ana" };

test("edits that version 0.1 stored are parted from what is in force", async () => {
  const sancho = workbench(await openTestDatabase(postgresUrl ? "postgres" : "embedded"));
  onTestFinished(sancho.db.close);
  await restore(sancho.context, join(import.meta.dirname, "fixtures", "edits-0.1.gz"));
  await sancho.settle();
  const rules = Object.fromEntries((await sancho.rules()).map((rule) => [rule.rule.from, rule]));
  const declined = { status: "declined", revision: 2, rule: { to: "--new" } };
  expect(rules).toMatchObject({
    "--status": { status: "approved", type: "alias", absorbed: 2, edit: { status: "proposed", revision: 2 } },
    "--declined": { status: "approved", revision: 1, rule: { to: "--old" }, edit: declined },
    "--rolled": { status: "approved", revision: 1, rule: { to: "--old" }, edit: declined },
    "--plain": { status: "approved", edit: null },
    "--retired": { status: "retired", edit: null },
    "--proposed": { status: "proposed", edit: null },
  });
  const { id, summary } = rules["--status"];
  expect(await sancho.db.prisma.rule.findUnique({ where: { id } })).toMatchObject({ summary });
  expect(await sancho.catalog()).toMatchObject([{ status: "covered" }]);
  const { added, changed, removed } = await sancho.api("GET /releases/draft");
  expect([added, changed, removed]).toMatchObject([[], [], [{ from: "--retired" }]]);
});

onOneDatabase("edits", (sancho) => {
  const listed = async (id) => (await sancho.rules()).find((rule) => rule.id === id);
  const decide = (move, id, more, actor) => sancho.api(`POST /rules/${move}`, { ids: [id], ...more }, actor);
  const edit = async (id, rule, more) => {
    const { revision, edit } = await listed(id);
    return sancho.api("PUT /rules/{id}", { id, revision: edit?.revision ?? revision, rule, ...more });
  };
  const approved = async (rule = alias("--status", "--state")) => {
    const { id } = await sancho.api("POST /rules", { rule });
    await decide("approve", id);
    return id;
  };
  const named = () => ({ change: randomId("change") });
  const undo = (...done) => sancho.api("POST /undo", { changes: done.map(({ change }) => change) });

  test("an import revises no rule, and takes no name, that its sender has not seen", async () => {
    const id = await approved();
    const text = JSON.stringify([{ id, ...alias("--file", "--state") }]);
    const imported = (seen) => sancho.api("POST /rules/import", { text, seen });
    await sancho.api("PUT /rules/{id}", { id, revision: 1, rule: alias("--hers", "--state") }, ANA);
    expect((await imported({ [id]: 1 })).unseen).toMatchObject([{ id, revision: 2, author: "Ana" }]);
    expect(await listed(id)).toMatchObject({ edit: { rule: { from: "--hers" } } });
    expect(await imported({ [id]: 2 })).toMatchObject({ changed: 1, unseen: [] });

    await approved({ ...alias("--a", "--b"), tool: "mall" });
    const [mall, shop] = await sancho.db.prisma.tool.findMany({ orderBy: { name: "asc" } });
    await sancho.api("POST /tools/{id}/names", { id: shop.id, name: "store", seen: null }, ANA);
    const taken = "Ana has made store another name of shop";
    await expect(
      sancho.api("POST /tools/{id}/names", { id: mall.id, name: "store", seen: null }),
    ).rejects.toThrow(taken);
    const file = { format: 1, tools: [{ name: "mall", names: [{ name: "store" }] }], rules: [] };
    await expect(sancho.api("POST /rules/import", { text: JSON.stringify(file), seen: {} })).rejects.toThrow(
      taken,
    );
  });

  test("a rule stays approved, and covers its pattern, whatever becomes of its edit", async () => {
    await sancho.send([...slip("a"), ...slip("b")]);
    const id = await approved();
    const inForce = { status: "approved", revision: 1, absorbed: 2, rule: { from: "--status" } };
    await edit(id, alias("--other", "--state"));
    expect(await listed(id)).toMatchObject({ ...inForce, edit: { status: "proposed", absorbed: 0 } });
    expect(await sancho.catalog()).toMatchObject([{ status: "covered" }]);
    await decide("decline", id);
    await decide("approve", id);
    expect(await listed(id)).toMatchObject({ ...inForce, edit: { status: "declined" } });
    await decide("approve", id, { revisions: { [id]: 2 } });
    expect(await listed(id)).toMatchObject({ revision: 2, absorbed: 0, edit: null });
    expect(await sancho.catalog()).toMatchObject([{ status: "new" }]);
  });

  test("importing the file of what is in force approves nobody's edit", async () => {
    const id = await approved();
    await sancho.api("POST /releases");
    const { text } = await sancho.api("GET /releases/export", { format: "yaml" });
    await edit(id, alias("--status", "--phase"));
    expect(await sancho.api("POST /rules/import", { text })).toMatchObject({ changed: 0 });
    expect((await sancho.api("POST /rules/import", { text })).unapproved).toEqual({});
    const { unapproved } = await sancho.api("POST /rules/import", {
      text: text.replace("--state", "--stage"),
    });
    expect(unapproved).toEqual({ [id]: 3 });
    expect(await listed(id)).toMatchObject({ status: "approved", revision: 1, edit: { revision: 3 } });
  });

  test("undo restores exactly the state before, after any run of decisions", async () => {
    await sancho.send([...slip("a"), ...slip("b")]);
    const [{ id }] = await sancho.rules();
    const keepOpen = (await sancho.catalog()).map((pattern) => pattern.id);
    const everything = async () => [
      await sancho.rules(),
      await sancho.db.prisma.pattern.findMany(),
      await triageCounts(sancho.context, {}, "Owner"),
    ];
    const moves = "approve --phase approve --stage decline reopen retire reopen --step decline".split(" ");
    const trail = [];
    for (const move of moves) {
      const step = { before: await everything(), ...named() };
      const more = { change: step.change, keepOpen };
      await (move.startsWith("--") ? edit(id, alias("--status", move), more) : decide(move, id, more));
      trail.unshift(step);
    }
    for (const step of trail) {
      await undo(step);
      expect(await everything()).toEqual(step.before);
    }
  });

  test("undo says why it cannot, and a change sent twice happens once", async () => {
    const id = await approved();
    const [again, retirement] = [named(), named()];
    await decide("approve", id, again);
    expect(await undo(again)).toEqual({ changed: false });
    await decide("retire", id, retirement);
    const rival = await approved(alias("--status", "--phase"));
    await expect(undo(retirement)).rejects.toThrow("no longer fits");
    await decide("retire", rival);
    await decide("approve", id, {}, ANA);
    await expect(undo(retirement)).rejects.toThrow("Ana has changed it");
    await decide("retire", id, retirement);
    expect(await listed(id)).toMatchObject({ status: "approved" });
    await expect(sancho.api("POST /undo", { changes: [retirement.change] }, ANA)).rejects.toThrow("no such");
  });

  test("a stale decision is refused with the difference, and never reopens a dismissed pattern", async () => {
    await sancho.send([...slip("a"), ...slip("b")]);
    const [[rule], [pattern]] = [await sancho.rules(), await sancho.catalog()];
    await sancho.api("PUT /rules/{id}", { ...rule, rule: alias("--status", "--phase") }, ANA);
    await expect(decide("decline", rule.id, { seen: { [rule.id]: rule } })).rejects.toThrow(
      /Ana has changed it .*--state.*now proposed at revision 2 .*--phase/,
    );
    const ids = [pattern.id];
    await sancho.api("POST /patterns/review", { ids, review: "dismissed", reason: "ours" }, ANA);
    const seen = { [pattern.id]: { review: "new", assignee: null } };
    await expect(sancho.api("POST /patterns/review", { ids, review: "open", seen })).rejects.toThrow(
      "it was new, and is now dismissed (“ours”)",
    );
    await sancho.api("POST /patterns/assign", { ids, assignee: "Bo", seen });
    await decide("decline", rule.id, { keepOpen: ids });
    expect(await sancho.catalog()).toMatchObject([{ status: "dismissed" }]);
  });

  test("a rollback declines the edit that it takes away, and keeps other unpublished decisions", async () => {
    await sancho.send([...slip("a"), ...slip("b")]);
    const [id, other] = [await approved(alias("--status", "--phase")), await approved(alias("--a", "--b"))];
    await sancho.api("POST /releases");
    await edit(id, alias("--status", "--state"));
    await decide("approve", id);
    await sancho.api("POST /releases");
    await decide("retire", other);
    const rollBack = (seen) => sancho.api("POST /releases/{number}/rollback", { number: 1, ...seen });
    const { digest } = await planRollback(sancho.db, 1);
    await expect(rollBack({ current: 1 })).rejects.toThrow("Owner has published release 2");
    await rollBack({ current: 2, digest });
    await expect(rollBack({ digest })).rejects.toMatchObject({ code: "conflict" });
    expect(await listed(id)).toMatchObject({ status: "approved", revision: 1, edit: { status: "declined" } });
    expect(await listed(other)).toMatchObject({ status: "retired" });
    expect((await sancho.api("POST /rules/approve", { recommended: true })).approved).toEqual([]);
  });
});
