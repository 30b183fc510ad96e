import { expect, test } from "vitest";
import { onOneDatabase } from "../../testing/database.ts";

const failing = (id, command, output, exitCode = 1) => ({ session: id, id, command, output, exitCode });

onOneDatabase("packs", (sancho) => {
  const listed = async (name) => (await sancho.api("GET /packs")).items.find((pack) => pack.name === name);

  test("a pack counts what it would have done, and adding it only proposes", async () => {
    await sancho.send([
      failing("a", "gh issue list --status open", "unknown flag: --status"),
      failing("b", "gh pr diff 1 --stat", "unknown flag: --stat"),
      // The pipe hides the failure, so no hint would be given.
      failing("c", "gh pr diff 2 --stat | head", "unknown flag: --stat", 0),
      failing("d", "curl x/y?a=1", "zsh:1: no matches found: x/y?a=1"),
    ]);
    await sancho.settle();
    expect(await listed("gh")).toMatchObject({ matches: 2, absorbed: 1, answered: 1, added: false });
    expect(await listed("zsh")).toMatchObject({ matches: 1, answered: 1 });
    expect(await listed("cargo")).toMatchObject({ matches: 0 });

    await expect(sancho.api("POST /packs/add", { names: ["gh", "../x"] })).rejects.toThrow('no pack "../x"');
    const { ids } = await sancho.api("POST /packs/add", { names: ["gh"] });
    await sancho.api("POST /rules/decline", { ids: ["gh-checks"] });
    expect(await sancho.api("POST /packs/add", { names: ["gh"] })).toMatchObject({ added: 0, changed: 0 });
    const statuses = (await sancho.rules()).filter(({ id }) => ids.includes(id)).map(({ status }) => status);
    expect(statuses.sort()).toEqual(["declined", ...ids.slice(1).map(() => "proposed")]);
    expect(await listed("gh")).toMatchObject({ added: true });
  });
});
