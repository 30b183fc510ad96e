import { beforeEach, expect, test } from "vitest";
import { onOneDatabase } from "../../testing/database.ts";
import { DESK_CALLS, DESK_HELP } from "../../testing/desk-log.ts";
import { loadContracts } from "./contracts.ts";

onOneDatabase("editing one command of a contract", (sancho) => {
  let id = "";
  const edit = (path, command) => sancho.api("POST /tools/{id}/commands", { id, path, command });
  const commands = async () =>
    Object.fromEntries(
      (await loadContracts(sancho.db)).get("desk").commands.map((each) => [each.path, each]),
    );

  beforeEach(async () => {
    await sancho.send(DESK_CALLS);
    ({ id } = await sancho.api("POST /contracts", {
      tool: "desk",
      files: [{ name: "help.txt", text: DESK_HELP }],
    }));
  });

  test("adds, corrects and removes it, and keeps what logs revealed of the others", async () => {
    await edit("reopen", { params: [{ name: "--why" }], complete: true });
    await edit("reopen", { params: [{ name: "--reason" }], complete: true });
    expect((await commands()).reopen.params).toEqual([{ name: "--reason" }]);
    await edit("reopen", null);
    expect(Object.keys(await commands())).toEqual(["", "close", "list"]);
    expect((await commands()).list.params.map((param) => param.name)).toContain("--state");
  });

  test("refuses a malformed command, and changes nothing", async () => {
    const before = await commands();
    await expect(edit("close", { params: [{ name: "--a" }, { name: "--a" }] })).rejects.toThrow(
      "--a is listed twice",
    );
    await expect(edit("close", { params: "none" })).rejects.toThrow(/params/);
    expect(await commands()).toEqual(before);
  });
});
