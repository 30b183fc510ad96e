import { expect, test } from "vitest";
import { ruleDoubts } from "../../queries/rule-doubts.ts";
import { ruleCounts } from "../../queries/rule-list.ts";
import { decide } from "../../runtime/decide.ts";
import { readBundle } from "../../runtime/schema.ts";
import { onOneDatabase } from "../../testing/database.ts";

const flags = (...names) => names.map((name) => ({ name, type: "string" }));
const CONTRACT = {
  form: "argv",
  commands: [
    { path: "", params: [], complete: true, subcommandsComplete: true },
    { path: "list", params: flags("--limit", "--stocked", "--state"), complete: true },
  ],
};

onOneDatabase("foreseen rules", (sancho) => {
  const addContract = () =>
    sancho.api("POST /contracts", {
      tool: "shed",
      files: [{ name: "shed.json", text: JSON.stringify(CONTRACT) }],
    });
  const sourcesOf = ({ rule }) => [rule.from, ...(rule.also ?? [])];
  const ruleFor = async (source) =>
    (await sancho.rules()).filter((listed) => listed.foreseen && sourcesOf(listed).includes(source));
  const countMeansStocked = () =>
    sancho.send([
      {
        session: "s",
        id: "1",
        command: "shed list --count 12",
        exitCode: 2,
        output: "error: unknown option '--count'",
      },
      { session: "s", id: "2", command: "shed list --stocked 12", exitCode: 0, output: "" },
    ]);

  test("a contract alone gives rules that wait in no queue, and that approving the recommended takes", async () => {
    await addContract();
    expect((await sancho.rules()).filter(({ type }) => type === "forgive")).toMatchObject([
      { recommended: true },
    ]);
    expect((await ruleCounts(sancho.context, {})).recommended).toBe(0);
    await sancho.api("POST /rules/approve", { recommended: true });
    await sancho.api("POST /releases");
    const bundle = readBundle((await sancho.api("GET /releases/export", {})).text);
    const { argv } = decide(bundle, { argv: ["shed", "ls", "--max", "5", "--States", "new"] });
    expect(argv).toEqual(["shed", "list", "--limit", "5", "--state", "new"]);
    expect((await sancho.rules()).filter(({ status }) => status === "proposed")).toEqual([]);
  });

  test("a source that was declined or edited away does not come back", async () => {
    await addContract();
    const [[status], [limit]] = [await ruleFor("--status"), await ruleFor("--count")];
    await sancho.api("POST /rules/decline", { ids: [status.id] });
    const also = limit.rule.also.filter((source) => source !== "--count");
    await sancho.api("PUT /rules/{id}", {
      id: limit.id,
      revision: limit.revision,
      rule: { ...limit.rule, also },
    });
    expect(await ruleFor("--status")).toMatchObject([{ status: "declined" }]);
    expect(await ruleFor("--count")).toEqual([]);
    expect(await ruleFor("--max")).toMatchObject([{ revision: 2, recommended: true }]);
  });

  test("a proposal loses only the source that the logs contradict", async () => {
    await addContract();
    await sancho.send([{ session: "s", id: "1", command: "shed list --top 3", exitCode: 0, output: "" }]);
    expect(await ruleFor("--top")).toMatchObject([
      { recommended: false, risks: ["It would change a call that worked: shed list --top 3"] },
    ]);
    expect(await ruleFor("--max")).toMatchObject([{ recommended: true }]);
  });

  test("a released rule that a fix contradicts is flagged", async () => {
    await addContract();
    await sancho.api("POST /rules/approve", { recommended: true });
    await sancho.api("POST /releases");
    await countMeansStocked();
    const [{ id }] = await ruleFor("--count");
    expect(await ruleDoubts(sancho.context)).toMatchObject([
      { id, kind: "contradicted", reason: expect.stringContaining("shed list --stocked 12") },
    ]);
  });
});
