import { expect, test } from "vitest";
import { diagnose, json, shell } from "../../testing/diagnosis.ts";

const unknownFlag = (line, flag) => shell(line, `error: unknown option '${flag}'`);
const mistakesOf = (calls) => diagnose(calls).flatMap((diagnosis) => diagnosis.mistakes);
const fixes = (calls) => mistakesOf(calls).map(({ fix }) => fix && [fix.call, fix.replacement]);

test("follows a mistake across other work, help and a second wrong guess", () => {
  const [first, second] = mistakesOf([
    unknownFlag("kiln pot list --colour red", "--colour"),
    shell("ls"),
    shell("kiln pot list --help", "Usage: kiln pot list", 0),
    unknownFlag("kiln pot list --tint red", "--tint"),
    shell("kiln pot list --glaze red"),
  ]);
  expect(first).toMatchObject({
    chain: ["c2", "c3", "c4"],
    category: "naming",
    fix: { replacement: "--glaze" },
  });
  expect([first.cost.retries, second.cost.retries]).toEqual([2, 1]);
});

test("pairs each call of a parallel batch with the retry of the same thing", () => {
  const wrong = (id) => ({ ...json("pot", { id, method: "tags" }, "unknown method: tags"), batch: "a" });
  const right = (id) => ({ ...json("pot", { id, method: "get_tags" }), batch: "b" });
  expect(fixes([wrong(101), wrong(102), wrong(103), right(102), right(101)])).toEqual([
    ["c4", "get_tags"],
    ["c3", "get_tags"],
    null,
  ]);
});

test("a fix may fail for an ordinary reason", () => {
  const calls = [
    unknownFlag("kiln fire P-12 --heat 9", "--heat"),
    shell("kiln fire P-12 --cone 9", "P-12 not found", 1),
  ];
  expect(fixes(calls)).toEqual([["c1", "--cone"]]);
});

test.for([
  ["another task", shell("kiln fire P-13 --cone 9")],
  ["another command", shell("kiln shelf list")],
  ["another agent", { ...shell("kiln fire P-12 --cone 9"), agent: "helper" }],
  ["a cancelled call", { ...shell("kiln fire P-12 --cone 9"), status: "cancelled" }],
  ["a call with no result", { ...shell("kiln fire P-12 --cone 9"), status: "unknown" }],
  ["the same mistake with its error hidden", shell("kiln fire P-12 --heat 9 2>/dev/null | head")],
])("%s is no fix", ([, later]) => {
  expect(fixes([unknownFlag("kiln fire P-12 --heat 9", "--heat"), later])).toEqual([null]);
});

test("a call of the same batch is no fix, since it was written before the error", () => {
  const calls = [unknownFlag("kiln fire --heat 9", "--heat"), shell("kiln fire --cone 9")];
  expect(fixes(calls.map((call) => ({ ...call, batch: "a" })))).toEqual([null]);
});

test("finds a subcommand under another name, and one item of a list", () => {
  expect(
    fixes([shell("kiln pot get P-12", "error: unknown command 'get'"), shell("kiln pot view P-12")]),
  ).toEqual([["c1", "view"]]);
  const wrong = shell("kiln pot list --json id,made", 'Unknown JSON field: "made"');
  expect(fixes([wrong, shell("kiln pot list --json id,madeAt")])).toEqual([["c1", "madeAt"]]);
});

test("the fix shows which key was sent in place of a missing one", () => {
  const error = "'script' is a required property";
  const [mistake] = mistakesOf([
    json("run", { code: "fire(12)" }, error),
    json("run", { script: "fire(12)" }),
  ]);
  expect(mistake).toMatchObject({ kind: "unknown_param", token: "code", fix: { replacement: "script" } });
});

test("two mistakes in one call share its cost, and the fix's tokens are not waste", () => {
  const wrong = {
    ...shell("kiln fire --a --b", "kiln: error: unrecognized arguments: --a --b"),
    tokens: 30,
    durationMs: 7,
  };
  const costs = mistakesOf([wrong, { ...shell("kiln fire"), tokens: 500 }]).map(({ cost }) => cost);
  expect(costs).toEqual([
    { retries: 1, wasted: 1, tokens: 21, durationMs: 4, estimated: false },
    { retries: 0, wasted: 0, tokens: 20, durationMs: 3, estimated: false },
  ]);
});

test("looking at a thing is no fix for failing to change it", () => {
  const calls = [unknownFlag("kiln pot update P-12 --tag x", "--tag"), shell("kiln pot view P-12")];
  expect(fixes(calls)).toEqual([null]);
  const unknown = json("add_pot", { id: "P-12" }, "Unknown tool: add_pot");
  expect(fixes([unknown, json("remove_pot", { id: "P-12" })])).toEqual([null]);
});

test("finds the key that was mended inside a flag's JSON", () => {
  const error = "kiln: error: argument --where: unknown field 'name.like'";
  const calls = [
    shell(`kiln list --where '{"name":{"like":"jug"}}'`, error),
    shell(`kiln list --where '{"name":{"has":"jug"}}'`),
  ];
  expect(mistakesOf(calls)).toMatchObject([
    { kind: "unknown_param", token: "name.like", param: "--where", fix: { replacement: "name.has" } },
  ]);
});

test("a filter is mended by the same line with another flag", () => {
  const wrong = shell("kiln log --since monday | grep -oP 'cone \\d+'", "grep: invalid option -- P", 0);
  expect(fixes([wrong, shell("kiln log --since monday | grep -oE 'cone [0-9]+'")])).toEqual([["c1", "-E"]]);
});

test("mistakes of one line share its fix, each with its own replacement", () => {
  const params = [
    { name: "--state", values: ["cold", "firing"], repeats: true },
    { name: "--sort", values: ["firedAt"] },
  ];
  const contract = { form: "argv", commands: [{ path: "list", complete: true, params }] };
  const [{ mistakes }] = diagnose(
    [
      shell("kiln list --state idle --state hot --sort fired --json", "error: unknown option '--json'"),
      shell("kiln list --state cold --state firing --sort firedAt --output json"),
    ],
    { contractOf: () => contract },
  );
  expect(mistakes.map(({ token, fix }) => [token, fix?.replacement])).toEqual([
    ["--json", "--output json"],
    ["idle", "cold"],
    ["hot", "firing"],
    ["fired", "firedAt"],
  ]);
});

test.each([
  ["kiln pot list --site north", "--site", "kiln --site north pot list"],
  ["kiln pot list --owner me --since 2026-01-05", "--since", "kiln pot list --owner me"],
])("%s is fixed by only moving or dropping %s", (line, flag, fix) => {
  expect(fixes([unknownFlag(line, flag), shell(fix), shell("kiln pot list --limit 5")])).toEqual([
    ["c1", null],
  ]);
});

test("a script answers for its flags, and its interpreter for being absent", () => {
  const mistakes = mistakesOf([
    shell("python kiln.py list --colour red", "bash: python: command not found", 127),
    unknownFlag("python3 kiln.py list --colour red", "--colour"),
    shell("python3 kiln.py list --glaze red"),
  ]);
  expect(mistakes.map(({ fingerprint, token, fix }) => [fingerprint.tool, token, fix?.replacement])).toEqual([
    ["python", "python", "python3"],
    ["kiln.py", "--colour", "--glaze"],
  ]);
});
