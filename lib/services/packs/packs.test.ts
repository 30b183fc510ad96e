import { expect, test } from "vitest";
import { onOneDatabase } from "../../testing/database.ts";

const failing = (id, command, output, exitCode = 1) => ({ session: id, id, command, output, exitCode });

onOneDatabase("packs", (sancho) => {
  const listed = async (name) => (await sancho.api("GET /packs")).items.find((pack) => pack.name === name);

  test("a pack counts what it would have done, and adding it only proposes", async () => {
    await sancho.send([
      failing("a", "gh issue list --status open", "unknown flag: --status"),
      failing("b", "gh pr diff 1 --stat", "unknown flag: --stat"),
      // A hook sees the error that the pipe hides.
      failing("c", "gh pr diff 2 --stat | head", "unknown flag: --stat", 0),
      failing("e", "npm test -- --runInBand", "CACError: Unknown option `--runInBand`"),
      failing("d", "curl x/y?a=1", "zsh:1: no matches found: x/y?a=1"),
    ]);
    await sancho.settle();
    expect(await listed("gh")).toMatchObject({ matches: 3, absorbed: 1, answered: 2, added: false });
    expect((await listed("gh")).patterns).toMatchObject([
      { title: "gh pr diff has no flag `--stat`", matches: 2 },
      { title: "gh issue list has no flag `--status`", matches: 1 },
    ]);
    expect(await listed("zsh")).toMatchObject({ matches: 1, answered: 1 });
    expect(await listed("npm")).toMatchObject({ matches: 1 });
    expect(await listed("cargo")).toMatchObject({ matches: 0 });

    await expect(sancho.api("POST /packs/add", { names: ["gh", "../x"] })).rejects.toThrow('no pack "../x"');
    const { ids } = await sancho.api("POST /packs/add", { names: ["gh"] });
    await sancho.api("POST /rules/decline", { ids: ["gh-checks"] });
    expect(await sancho.api("POST /packs/add", { names: ["gh"] })).toMatchObject({ added: 0, changed: 0 });
    const statuses = (await sancho.rules()).filter(({ id }) => ids.includes(id)).map(({ status }) => status);
    expect(statuses.sort()).toEqual(["declined", ...ids.slice(1).map(() => "proposed")]);
    expect(await listed("gh")).toMatchObject({ added: true });
  });

  test("adding a pack again keeps a person's edit, and a harness is no program", async () => {
    await sancho.api("POST /packs/add", { names: ["cargo", "harnesses"] });
    const mine = { id: "cargo-nextest", type: "hint", tool: "cargo", contains: "nextest", advice: "Ask." };
    await sancho.api("POST /rules/import", { text: JSON.stringify([mine]) });
    expect(await sancho.api("POST /packs/add", { names: ["cargo"] })).toMatchObject({ changed: 0 });
    const codex = await sancho.context.db.prisma.tool.findFirst({ where: { name: "codex" } });
    expect(codex.form).toBe("json");
  });
});
