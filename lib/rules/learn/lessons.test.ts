import { describe, expect, test } from "vitest";
import { decide } from "../../runtime/decide.ts";
import { evidenceFrom } from "../../testing/evidence.ts";
import { proposeRules } from "../propose.ts";

const flag = (name, rest = {}) => ({ name, type: "string", ...rest });
const leaf = (path, summary, ...params) => ({ path, summary, complete: true, params });
const name = { name: "name", position: 0, required: true };
const minutes = flag("--minutes");
const levels = flag("--levels");
const onClash = flag("--on-clash", { values: ["swap", "keep"] });

const KILN = {
  form: "argv",
  commands: [
    { path: "", subcommandsComplete: true, complete: true, params: [flag("--site")] },
    leaf("pots", "list the pots", levels, flag("--glaze", { repeats: true })),
    leaf("shelves", "list the shelves", levels, { name: "room", position: 0 }),
    leaf("throw", "set up a new pot", name, minutes, onClash),
    leaf(
      "trim",
      "change a pot",
      name,
      minutes,
      flag("--dry", { summary: "days to leave it" }),
      flag("--note"),
    ),
    leaf("fire", "", name, flag("--only", { repeats: true, summary: "a part" }), {
      name: "args",
      position: 1,
      repeats: true,
    }),
    leaf("suspend", "", name),
    leaf("smash", "change a pot into shards, for good", name),
  ],
};

/** What the rules recommended from these sessions make of a call; null for nothing. */
function mender(tool, sessions, contract) {
  const rules = proposeRules(evidenceFrom(tool, sessions, contract), [])
    .filter(({ assessment }) => assessment.recommended)
    .map(({ key, rule }) => ({ ...rule, id: key, revision: 1 }));
  const bundle = { format: 1, catalog: "c", release: 1, tools: [{ name: tool, contract }], rules };
  return (call) => {
    const isLine = typeof call === "string";
    const decision = decide(
      bundle,
      isLine ? { argv: [tool, ...call.split(" ")] } : { tool: `${tool}/${call.name}`, input: call.input },
    );
    if (decision.outcome !== "rewrite") return decision.outcome === "pass" ? null : decision.message;
    return isLine ? decision.argv.slice(1).join(" ") : decision.input;
  };
}

const noCommand = (words) => [`kiln ${words}`, `error: unknown command '${words.split(" ")[0]}'`];
const noFlag = (words, name) => [`kiln ${words}`, `error: unknown option '${name}'`];
const noNumber = (words, name, value) => [
  `kiln ${words}`,
  `error: argument ${name}: invalid int value: '${value}'`,
];
const tooMany = (words, word) => [`kiln ${words}`, `error: unexpected argument '${word}' found`];
const taught = (...steps) => mender("kiln", [steps], KILN);

describe("one fix on a command line", () => {
  test("is split into lessons that help apart, and on other commands", () => {
    const mend = taught(noCommand("list-pots --depth 2"), "kiln pots --levels 2");
    expect(["list-pots --glaze ash", "pots --depth 3", "shelves --depth 1"].map(mend)).toEqual([
      "pots --glaze ash",
      "pots --levels 3",
      "shelves --levels 1",
    ]);
  });

  test("teaches each fault of a chain, though the parser named one a call", () => {
    const mend = taught(
      noCommand("edit vase --remark thin --time 2h"),
      noFlag("trim vase --remark thin --time 2h", "--remark"),
      noFlag("trim vase --note thin --time 2h", "--time"),
      "kiln trim vase --note thin --minutes 120",
    );
    expect(mend("edit jug --time 1h30m")).toBe("trim jug --minutes 90");
    expect(mend("trim jug --remark ok")).toBe("trim jug --note ok");
    expect(mend("throw jug --time 1h")).toBe("throw jug --minutes 60");
    expect(mend("trim jug --time 2")).toBeNull();
  });

  test("of a duration reaches the flags that are described in other units", () => {
    const mend = taught(
      noNumber("throw vase --minutes 2h", "--minutes", "2h"),
      "kiln throw vase --minutes 120",
    );
    expect(mend("trim jug --minutes hourly --dry 2w --note 3d")).toBe(
      "trim jug --minutes 60 --dry 14 --note 3d",
    );
  });

  test.for([
    ["a verb too many", tooMany("pots list", "list"), "pots", "pots list --glaze ash", "pots --glaze ash"],
    [
      "the same before an argument",
      tooMany("shelves list hall", "hall"),
      "shelves hall",
      "shelves list shed",
      "shelves shed",
    ],
    [
      "a global option",
      noFlag("pots --site north", "--site"),
      "--site north pots",
      "trim jug --site east",
      "--site east trim jug",
    ],
    ["another verb for the same act", noCommand("pause vase"), "suspend vase", "pause jug", "suspend jug"],
    ["no verb that could mean two commands", noCommand("list"), "pots", "list", null],
    ["no command that is described as destroying", noCommand("edit vase"), "smash vase", "edit jug", null],
    [
      "a name with the unit that the description gives",
      noFlag("trim vase --dry-days 2", "--dry-days"),
      "trim vase --dry 2",
      "trim jug --dry-days 5",
      "trim jug --dry 5",
    ],
    [
      "a flag whose values the fix gave at once",
      noFlag("pots --finish ash --finish tin", "--finish"),
      "pots --glaze ash tin",
      "pots --finish salt",
      "pots --glaze salt",
    ],
    [
      "a flag for the argument, behind a verb too many",
      noFlag("shelves list --room hall", "--room"),
      "shelves hall",
      "shelves list --room shed",
      "shelves shed",
    ],
    [
      "the same, where the contract leaves room for them",
      noFlag("fire vase --part lid --part foot", "--part"),
      "fire vase --only lid foot",
      "fire jug --part lip",
      "fire jug --only lip",
    ],
  ])("teaches %s", ([, mistake, fix, next, mended]) => {
    expect(taught(mistake, `kiln ${fix}`)(next)).toBe(mended);
  });

  test("of a switch as an unrelated value needs a second caller", () => {
    const session = (pot) => [
      noFlag(`throw ${pot} --clobber`, "--clobber"),
      `kiln throw ${pot} --on-clash swap`,
    ];
    expect(mender("kiln", [session("vase")], KILN)("throw jug --clobber")).toBeNull();
    expect(mender("kiln", [session("vase"), session("cup")], KILN)("throw jug --clobber")).toBe(
      "throw jug --on-clash swap",
    );
  });
});

describe("JSON input with no contract", () => {
  const twice = (name, wrong, error, right) => {
    const session = [[{ name, input: wrong }, error], { name, input: right }];
    const mend = mender("server", [session, session]);
    return (input) => mend({ name, input });
  };

  test("a wrapper takes keys that no fix has shown", () => {
    const error = 'Required at patch; Unrecognized key: "title"; Unrecognized key: "remark"';
    const mend = twice("find", { id: 1, title: "a", remark: "b" }, error, {
      id: 1,
      patch: { title: "a", note: "b" },
    });
    expect(mend({ id: 2, size: 3, remark: "c" })).toEqual({ id: 2, patch: { size: 3, note: "c" } });
    expect(mend({ id: 2, patch: { size: 3 } })).toBeNull();
    const edit = twice("edit", { id: 1, title: "a", remark: "b" }, error, {
      id: 1,
      patch: { title: "a", note: "b" },
    });
    expect(edit({ id: 2, size: 3, dry_run: true })).toBeNull();
  });

  test("a wrapper that a call may lack takes only the keys that were seen", () => {
    const mend = twice("find", { state: "open" }, 'Unrecognized key: "state"', { filter: { state: "open" } });
    expect(mend({ state: "shut", limit: 3 })).toEqual({ filter: { state: "shut" }, limit: 3 });
    expect(mend({ limit: 3 })).toBeNull();
  });

  test("an object is unwrapped whole", () => {
    const mend = twice("find", { options: { state: "open" } }, 'Unrecognized key: "options"', {
      state: "open",
    });
    expect(mend({ options: { limit: 3, sort: "age" } })).toEqual({ limit: 3, sort: "age" });
  });

  test.for([
    ["Ana", "object", { name: "Ana" }, "Bo", { name: "Bo" }],
    [{ id: "u1" }, "string", "u1", { id: "u2" }, "u2"],
    [1767225600, "string", "2026-01-01T00:00:00Z", 1772323200, "2026-03-01T00:00:00Z"],
    ["2026-01-01", "number", 1767225600, "2026-03-01T00:00:00Z", 1772323200],
  ])("%j is turned into the %s %j", ([wrong, type, right, next, mended]) => {
    const mend = twice("add", { x: wrong }, `Expected ${type}, received other at x`, { x: right });
    expect(mend({ x: next })).toEqual({ x: mended });
  });

  test("an empty value is dropped, unless it may clear something", () => {
    const drop = (name) =>
      twice(name, { id: 1, due: "" }, "Expected number, received string at due", { id: 1 });
    expect(drop("list_tasks")({ due: "" })).toEqual({});
    expect(drop("update_task")({ id: 2, due: "" })).toBeNull();
  });

  test.for([
    ["5", "number", 5],
    ["bug", "array", ["bug"]],
    [7, "string", "7"],
    ["bug, ui", "array", null],
    [["bug"], "string", null],
  ])("an error that wants %j as a %s needs no fix, if that takes no guess", ([x, type, mended]) => {
    const call = { name: "add", input: { x } };
    const mend = mender("server", [[[call, `Expected ${type}, received other at x`]]]);
    expect(mend(call)).toEqual(mended && { x: mended });
  });
});

describe("a fix teaches each of its parts", () => {
  const needed = (name, position) => ({ name, position, required: true });
  const contract = {
    form: "argv",
    commands: [
      { path: "", subcommandsComplete: true, complete: true, params: [] },
      leaf("record", "record a run", needed("km", 0), flag("--reg")),
      leaf("amend", "change a run", name, flag("--fee-cents")),
    ],
  };

  test.for([
    [noFlag("record --distance 8", "--distance"), "record 8", "record --distance 9", "record 9"],
    [noCommand("add --km 8"), "record 8", "add 9", "record 9"],
    [noCommand("update a --fee 85"), "amend a --fee-cents 8500", "update b", "amend b"],
    [
      noFlag("record 8 --meter 41", "--meter"),
      "record 8 --reg day=41",
      "record 8 --meter 7",
      "record 8 --reg day=7",
    ],
    [noFlag("record 8 --meter 41", "--meter"), "record 8 --reg day=41", "record 8 --meter day=7", null],
  ])("after %j and %s, %s becomes %s", ([mistake, fix, next, mended]) => {
    const sessions = ["8", "6"].map((km) => [
      [mistake[0].replace(/\b8\b/, km), mistake[1]],
      `kiln ${fix.replace(/\b8\b/, km)}`,
    ]);
    expect(mender("kiln", sessions, contract)(next)).toBe(mended);
  });
});
