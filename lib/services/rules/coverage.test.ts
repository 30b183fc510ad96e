import { expect, test } from "vitest";
import { writeLog } from "../../testing/calls.ts";
import { onOneDatabase } from "../../testing/database.ts";

const help = {
  name: "help.txt",
  text: "usage: desk list [-h] [--state {open,completed}]\n\noptions:\n  -h, --help  show this help message and exit\n  --state {open,completed}\n",
};
const slip = (session) =>
  [
    {
      command: "desk list --status Done",
      exitCode: 2,
      output: "desk: error: unrecognized arguments: --status Done",
    },
    { command: "desk list --state completed", exitCode: 0, output: "3 tickets" },
  ].map((call, at) => ({ session, id: `c${at}`, ...call }));

onOneDatabase("coverage", (sancho) => {
  const decide = async (verb, type) => {
    const { id } = (await sancho.rules()).find((rule) => rule.type === type);
    await sancho.api(`POST /rules/${verb}`, { ids: [id] });
    // An import brings every rule's assessment up to date.
    await sancho.import(writeLog(slip(`${verb} ${type}`)));
    return (await sancho.catalog())[0].status;
  };

  test("a mapping does not cover the flag that another rule has to rename", async () => {
    await sancho.import(writeLog([...slip("a"), ...slip("b")]));
    expect(await decide("approve", "normalize")).not.toBe("covered");
    expect(await decide("approve", "alias")).toBe("covered");
  });

  test("rules that need each other cover a pattern only together", async () => {
    await sancho.api("POST /contracts", { tool: "desk", files: [help] });
    await sancho.import(writeLog([...slip("a"), ...slip("b")]));
    expect(await decide("approve", "alias")).not.toBe("covered");
    expect(await decide("approve", "normalize")).toBe("covered");
    expect(await decide("retire", "alias")).not.toBe("covered");
  });
});
