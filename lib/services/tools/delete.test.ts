import { expect, test } from "vitest";
import { toolList } from "../../queries/tool-list.ts";
import { slip } from "../../testing/calls.ts";
import { onOneDatabase } from "../../testing/database.ts";
import { firstRelease, STATUS_ALIAS } from "../../testing/releases.ts";
import { holdingsOf } from "./delete.ts";

onOneDatabase("deleting a tool", (sancho) => {
  test("leaves other tools and the releases as they are, and retires what those hold", async () => {
    const [released] = await firstRelease(sancho);
    await sancho.send(slip("a"));
    const { id } = await sancho.db.prisma.tool.findUnique({ where: { name: "desk" } });
    const seen = await holdingsOf(sancho.db, id);
    await sancho.api("POST /rules", { rule: { ...STATUS_ALIAS, from: "--stage" } });
    await expect(sancho.api("DELETE /tools/{id}", { id, seen })).rejects.toMatchObject({ code: "conflict" });

    expect(await sancho.api("DELETE /tools/{id}", { id })).toEqual({ calls: 2, retired: 1 });
    expect((await toolList(sancho.context, { params: {} })).rows).toMatchObject([{ name: "shop", calls: 2 }]);
    expect(await sancho.catalog()).toMatchObject([{ tool: "shop" }]);
    expect((await sancho.api("GET /rules", { tool: "desk" })).items).toMatchObject([
      { id: released, status: "retired" },
    ]);
    expect(await sancho.api("POST /releases")).toEqual({ version: 2, rules: 0 });
    expect(await sancho.api("POST /releases/{number}/rollback", { number: 1 })).toEqual({
      version: 3,
      rules: 1,
    });
  });
});
