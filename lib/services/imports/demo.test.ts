import { expect, test } from "vitest";
import { patternAftermath } from "../../queries/pattern-aftermath.ts";
import { releaseEffect } from "../../queries/release-effect.ts";
import { onOneDatabase } from "../../testing/database.ts";
import { LONG_AGO, logged } from "../../testing/releases.ts";
import { importDemo } from "./demo.ts";

onOneDatabase("the demo", (sancho) => {
  test("shows both layers, leaves most proposals open, adds nothing the second time, and goes whole", async () => {
    const { id } = await sancho.api("POST /imports/demo");
    await sancho.api("POST /imports/demo");
    expect(await sancho.db.prisma.release.count()).toBe(1);
    expect(await releaseEffect(sancho.context, 1)).toMatchObject([
      {
        tool: "tracker",
        change: "fell",
        before: { rate: { whole: 132 } },
        after: { known: 70, rate: { whole: 70 } },
      },
    ]);
    const patterns = await sancho.catalog();
    const later = patterns.filter(({ layer }) => layer === 2).map(({ token }) => token);
    expect(later.sort()).toEqual(["--due", "--no-pager", "--status", "show"]);
    expect(patterns.filter(({ status }) => status === "regressed")).toEqual([]);
    // Some calls hold two mistakes, and neither's rule may be credited with the other.
    const todo = patterns.find(({ token }) => token === "todo");
    expect(await patternAftermath(sancho.context, todo.id)).toMatchObject({ absorbed: 6, history: 3 });
    const open = (await sancho.rules()).filter(
      ({ status, recommended }) => status === "proposed" && recommended,
    );
    expect(open.length).toBeGreaterThan(15);

    await sancho.api("DELETE /imports/{id}", { id });
    for (const model of [
      "import",
      "call",
      "rule",
      "release",
      "pattern",
      "tool",
      "decision",
      "hit",
      "runtime",
    ])
      expect(await sancho.db.prisma[model].count(), model).toBe(0);
  });

  test("approves and publishes nothing in a team", async () => {
    await importDemo({ ...sancho.context, alone: false }, {});
    const { audit, release } = sancho.db.prisma;
    expect([await release.count(), await audit.count({ where: { actor: "Demo" } })]).toEqual([0, 0]);
  });

  test("approves and publishes nothing beside somebody's logs", async () => {
    await sancho.send([logged("desk list", LONG_AGO)]);
    const { id } = await sancho.api("POST /imports/demo");
    const { call, release, rule } = sancho.db.prisma;
    const approved = await rule.count({ where: { status: "approved" } });
    expect([await call.count(), await release.count(), approved]).toEqual([133, 0, 0]);

    const mine = await sancho.api("POST /rules", {
      rule: { type: "ignore", tool: "tracker", param: "--mine" },
    });
    await sancho.api("DELETE /imports/{id}", { id });
    // The tool stays for that rule's sake, and with it what is foreseen from its contract.
    const left = (await sancho.rules()).filter(({ foreseen }) => !foreseen);
    expect([await call.count(), left]).toMatchObject([1, [{ id: mine.id }]]);
  });
});
