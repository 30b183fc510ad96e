import { expect, test } from "vitest";
import { verifyBundle } from "../../adapters/signature.ts";
import { sql } from "../../db/sql.ts";
import { decide } from "../../runtime/decide.ts";
import { readBundle } from "../../runtime/schema.ts";
import { slip, writeLog } from "../../testing/calls.ts";
import { emptyDatabase, onOneDatabase } from "../../testing/database.ts";
import { sessionIdOf } from "../calls/rows.ts";
import { tidyUp } from "../catch-up.ts";
import { OWNER } from "../context.ts";

const alias = (from, to) => ({ type: "alias", of: "param", tool: "shop", from, to });
const help = (...flags) => ({
  name: "help.txt",
  text: `usage: shop order list [-h] ${flags.map((flag) => `[${flag} X]`).join(" ")}\n\noptions:\n  -h, --help  show this help message and exit\n${flags.map((flag) => `  ${flag} X\n`).join("")}`,
});

onOneDatabase("the catalog", (sancho) => {
  const twoSlips = () => sancho.import(writeLog([...slip("a"), ...slip("b")]));
  const exported = async (input = {}) => (await sancho.api("GET /releases/export", input)).text;
  const approved = async (rule) => {
    const { id } = await sancho.api("POST /rules", { rule });
    await sancho.api("POST /rules/approve", { ids: [id] });
    return id;
  };
  const published = async () => {
    await sancho.api("POST /releases");
    return readBundle(await exported());
  };

  test("a recommended rule changes no call until it is approved and published", async () => {
    await twoSlips();
    const call = { argv: ["shop", "order", "list", "--status", "paid"] };
    expect(decide(await published(), call).outcome).toBe("pass");
    const { approved: ids } = await sancho.api("POST /rules/approve", { recommended: true });
    const bundle = await published();
    expect(decide(bundle, call).argv).toEqual(["shop", "order", "list", "--state", "paid"]);
    expect(
      verifyBundle(JSON.parse(await exported()), (await sancho.db.prisma.catalog.findFirst()).publicKey),
    ).toBe(true);
    expect(await sancho.catalog()).toMatchObject([{ status: "covered" }]);
    expect(await sancho.db.prisma.audit.findMany({ where: { subject: ids[0] } })).toMatchObject([
      { action: "rule.approve" },
    ]);
  });

  test("a declined proposal stays declined, whatever is imported or deleted", async () => {
    const first = await twoSlips();
    const [{ id }] = await sancho.rules();
    await sancho.api("POST /rules/decline", { ids: [id] });
    await sancho.api("DELETE /imports/{id}", first);
    await sancho.import(writeLog(["a", "b", "c"].flatMap((session) => slip(session))));
    expect((await sancho.rules()).filter((rule) => rule.type === "alias")).toMatchObject([
      { id, status: "declined" },
    ]);
  });

  test("an edit needs approval again, and the second of two editors is told", async () => {
    const id = await approved(alias("--status", "--state"));
    await sancho.api("PUT /rules/{id}", { id, revision: 1, rule: alias("--status", "--phase") });
    const late = sancho.api("PUT /rules/{id}", { id, revision: 1, rule: alias("--status", "--stage") });
    await expect(late).rejects.toMatchObject({ code: "conflict" });
    expect((await published()).rules).toMatchObject([{ revision: 1, to: "--state" }]);
    await expect(sancho.api("POST /rules/approve", { ids: [id], revisions: { [id]: 1 } })).rejects.toThrow(
      "changed it",
    );
    await sancho.api("POST /rules/approve", { ids: [id] });
    expect((await published()).rules).toMatchObject([{ revision: 2, to: "--phase" }]);
  });

  test("conflicts, cycles and shadowed real names are refused with the reason", async () => {
    await approved(alias("--a", "--b"));
    await expect(approved(alias("--a", "--c"))).rejects.toThrow("--a");
    await expect(approved(alias("--b", "--a"))).rejects.toThrow("cannot be approved");
    await sancho.api("POST /contracts", { tool: "shop", files: [help("--state", "--limit")] });
    await expect(approved(alias("--limit", "--state"))).rejects.toThrow("--limit");
    expect((await published()).rules).toHaveLength(1);
  });

  test("a new contract version flags the rule that it makes stale", async () => {
    await sancho.api("POST /contracts", { tool: "shop", files: [help("--state")] });
    const id = await approved({ ...alias("--status", "--state"), command: "order list" });
    const problems = async () => (await sancho.db.prisma.rule.findUnique({ where: { id } })).problems;
    expect(await problems()).toEqual([]);
    expect(
      await sancho.api("POST /contracts", { tool: "shop", files: [help("--state", "--status")] }),
    ).toMatchObject({ version: 2 });
    expect(await problems()).toMatchObject([{ kind: "stale" }]);
  });

  test("a contract shows the mistakes that a server swallowed, in calls stored before it", async () => {
    await sancho.send([
      { session: "a", server: "shop", tool: "list", input: { status: "paid" }, isError: false, output: "[]" },
    ]);
    expect(await sancho.catalog()).toEqual([]);
    const tools = [
      { name: "list", inputSchema: { type: "object", properties: { state: { type: "string" } } } },
    ];
    await sancho.api("POST /contracts", {
      tool: "shop",
      files: [{ name: "tools.json", text: JSON.stringify({ tools }) }],
    });
    expect(await sancho.catalog()).toMatchObject([{ kind: "unknown_param", token: "status" }]);
  });

  test("a mark can be set and taken away without losing the contract", async () => {
    const { id } = await sancho.api("POST /contracts", { tool: "shop", files: [help("--state")] });
    await approved(alias("--status", "--state"));
    const command = async () =>
      (await published()).tools[0].contract.commands.find(({ path }) => path === "order list");
    await sancho.api("POST /tools/{id}/marks", {
      id,
      command: "order list",
      effect: "destructive",
      safeToRepeat: true,
    });
    expect(await command()).toMatchObject({ effect: "destructive", safeToRepeat: true, complete: true });
    await sancho.api("POST /tools/{id}/marks", { id, command: "order list", effect: null });
    expect(await command()).not.toHaveProperty("effect");
  });

  test("rolling back publishes the earlier rules under a new number, and the next release keeps to them", async () => {
    await approved(alias("--a", "--b"));
    const first = await published();
    await approved(alias("--c", "--d"));
    await published();
    const second = await exported();
    expect(await sancho.api("POST /releases/{number}/rollback", { number: 1 })).toEqual({
      version: 3,
      rules: 1,
    });
    expect((await published()).rules).toEqual(first.rules);
    expect(await exported({ release: 2 })).toBe(second);
  });

  test("YAML imports back unchanged, here and in a new catalog", async () => {
    await twoSlips();
    await sancho.api("POST /rules/approve", { recommended: true });
    await approved({ type: "normalize", tool: "shop", param: "--state", values: { no: "1", yes: 1 } });
    await published();
    const text = await exported({ format: "yaml" });
    expect(await sancho.api("POST /rules/import", { text })).toMatchObject({ added: 0, changed: 0 });
    await emptyDatabase(sancho.db);
    const { ids } = await sancho.api("POST /rules/import", { text });
    expect((await sancho.rules()).map((rule) => rule.status)).toEqual(["proposed", "proposed"]);
    await sancho.api("POST /rules/approve", { ids });
    await published();
    expect(await exported({ format: "yaml" })).toBe(text);
  });

  test("someone who may only read changes nothing", async () => {
    await twoSlips();
    const reader = { ...OWNER, permissions: ["read"] };
    await expect(sancho.api("POST /rules/approve", { recommended: true }, reader)).rejects.toMatchObject({
      code: "forbidden",
    });
    expect(await sancho.rules()).toMatchObject([{ status: "proposed" }]);
  });

  test("a review follows its mistakes when a new diagnosis gives them other fingerprints", async () => {
    await twoSlips();
    // As an earlier version would have stored them: under another fingerprint, and so another id.
    await sancho.db.run(sql`UPDATE patterns SET id = 'p_old'`);
    await sancho.db.run(sql`UPDATE pattern_days SET pattern_id = 'p_old'`);
    await sancho.db.run(sql`UPDATE mistake_outlines SET pattern_id = 'p_old'`);
    await sancho.db.run(sql`UPDATE mistakes SET pattern_id = 'p_old', origin_id = 'p_old'`);
    await sancho.db.run(sql`UPDATE fingerprints SET id = 'old', version = 0`);
    await sancho.api("POST /patterns/review", { ids: ["p_old"], review: "dismissed", reason: "ours" });
    await sancho.db.run(sql`UPDATE sessions SET diagnosis_version = 0`);
    await tidyUp(sancho.db);
    await sancho.settle();
    await sancho.send(slip("c"));
    expect(await sancho.catalog()).toMatchObject([{ id: "p_old", status: "dismissed", count: 3 }]);
  });

  test("merged patterns take new mistakes together, and part again", async () => {
    await sancho.send([...slip("a"), ...slip("b"), ...slip("c", { wrong: "--stat" })]);
    const { into, merged } = await sancho.api("POST /patterns/merge", {
      ids: (await sancho.catalog()).map(({ id }) => id),
    });
    await sancho.send(slip("d", { wrong: "--stat" }));
    expect(await sancho.catalog()).toMatchObject([{ id: into, count: 4 }]);
    await sancho.api("POST /patterns/unmerge", { ids: merged });
    expect((await sancho.catalog()).map(({ count }) => count)).toEqual([2, 2]);
  });

  test("ordinary failures stay out of the catalog until they are promoted", async () => {
    const output = "error[E0425]: cannot find function `flock` in crate `fcntl`";
    await sancho.send([{ session: "a", command: "cargo build", exitCode: 101, output }]);
    expect(await sancho.catalog()).toEqual([]);
    const { id } = await sancho.db.prisma.failureGroup.findFirst();
    await sancho.api("POST /failures/{id}/promote", { id });
    expect(await sancho.catalog()).toMatchObject([{ tool: "cargo", kind: "other", count: 1 }]);
    await sancho.api("POST /failures/{id}/promote", { id, promoted: false });
    expect(await sancho.catalog()).toEqual([]);
  });

  test("a written pattern is joined by the mistakes that it foretold", async () => {
    const foretold = { tool: "shop", kind: "unknown_flag", category: "naming", token: "--status" };
    const { id } = await sancho.api("POST /patterns", foretold);
    expect(await sancho.catalog()).toMatchObject([{ id, count: 0 }]);
    await sancho.send(slip("a"));
    expect(await sancho.catalog()).toMatchObject([{ id, count: 1 }]);
  });

  test("another name makes two tools one, in the catalog and in the bundle", async () => {
    await sancho.send([...slip("a"), ...slip("b", { program: "shop-dev" })]);
    const { id } = await sancho.db.prisma.tool.findUnique({ where: { name: "shop" } });
    await sancho.api("POST /tools/{id}/names", { id, name: "shop-dev" });
    expect(await sancho.catalog()).toMatchObject([{ tool: "shop", count: 2 }]);
    await sancho.api("POST /rules/approve", { recommended: true });
    expect(decide(await published(), { argv: ["shop-dev", "order", "list", "--status", "x"] }).outcome).toBe(
      "rewrite",
    );
  });

  test("a reviewed pattern follows its mistakes to another name, and the charts keep count", async () => {
    const counted = async () => [
      (await sancho.catalog()).map(({ tool, category, count }) => [tool, category, count]),
      await sancho.db.rows(sql`SELECT category, sum(mistakes) AS count FROM mistake_days GROUP BY 1`),
    ];
    const agreed = (tool, category, count) => [[[tool, category, count]], [{ category, count }]];
    await sancho.send([...slip("a", { program: "shop-dev" }), { command: "shop help", exitCode: 0 }]);
    const ids = (await sancho.catalog()).map(({ id }) => id);
    await sancho.api("POST /patterns/categorise", { ids, category: "format" });
    const { id } = await sancho.db.prisma.tool.findUnique({ where: { name: "shop" } });
    await sancho.api("POST /tools/{id}/names", { id, name: "shop-dev" });
    await sancho.send(slip("b"));
    expect(await counted()).toEqual(agreed("shop", "format", 2));

    // Parted again, the two tools share the pattern.
    await sancho.api("POST /tools/{id}/names", { id, name: "shop-dev", remove: true });
    await sancho.send(slip("c", { program: "shop-dev" }));
    await sancho.api("POST /patterns/categorise", { ids, category: "escaping" });
    expect(await counted()).toEqual(agreed("shop", "escaping", 3));
    await sancho.api("DELETE /sessions/{id}", { id: sessionIdOf("c") });
    expect(await counted()).toEqual(agreed("shop", "escaping", 2));
  });

  test("cursors walk a list once through", async () => {
    await sancho.send(["--a1", "--b2", "--c3"].flatMap((wrong) => slip(wrong, { wrong })));
    const first = await sancho.api("GET /patterns", { limit: 2 });
    const second = await sancho.api("GET /patterns", { limit: 2, cursor: first.nextCursor });
    expect([...first.items, ...second.items]).toEqual(await sancho.catalog());
    expect(second).toMatchObject({ items: [{}], nextCursor: null });
  });
});
