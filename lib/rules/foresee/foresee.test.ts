import { existsSync, readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readContract } from "../../contracts/read.ts";
import { legendOf } from "../../lexicon/legend.ts";
import { packagePath } from "../../package-root.ts";
import { decide } from "../../runtime/decide.ts";
import { checkRules } from "../check.ts";
import { foreseeRules } from "./propose.ts";

const NOTHING = { approved: [], learned: [], dropped: [] };
const flag = (name, summary?, more = {}) => ({ name, type: "string", summary, ...more });
const arg = (name, position = 0, more = {}) => ({ name, position, required: true, ...more });
const leaf = (path, summary, ...params) => ({ path, summary, params, complete: true });
const group = (path) => ({ path, params: [], complete: true, subcommandsComplete: true });

const proposalsOf = (contract) => foreseeRules({ tool: "t", contract, mistakes: [], working: [] }, NOTHING);
const rulesOf = (contract) =>
  proposalsOf(contract)
    .filter(({ assessment }) => assessment.recommended)
    .map(({ rule }, at) => ({ ...rule, id: `r${at}`, revision: 1 }));
const bundleOf = (contract) => ({
  format: 1,
  catalog: "c",
  release: 1,
  tools: [{ name: "t", contract }],
  rules: rulesOf(contract),
});

const STATES = ["queued", "running", "completed", "canceled"];
const LAB = {
  form: "argv",
  commands: [
    ...["", "sample", "comment", "config", "loan"].map(group),
    leaf(
      "sample list",
      "list samples",
      flag("--state", "", { values: STATES }),
      flag("--output", "", { values: ["table", "json"] }),
      flag("--since", "YYYY-MM-DD"),
      flag("--query"),
      flag("--limit"),
    ),
    leaf("sample view", "show a sample", arg("id")),
    leaf(
      "sample intake",
      "register a new sample",
      flag("--qty"),
      flag("--rack", "storage location"),
      flag("--mass", "in grams"),
      flag("--label", "", { repeats: true }),
    ),
    leaf(
      "sample update",
      "change a sample",
      arg("id"),
      flag("--state", "", { values: STATES }),
      flag("--description"),
      flag("--assignee"),
      flag("--priority", "1 is the most pressing", { values: ["1", "2", "3"] }),
    ),
    leaf("sample delete", "delete a sample", arg("id")),
    leaf("sample retire", "take a sample out for good", arg("id")),
    leaf("comment add", "comment on a sample", arg("id"), flag("--body", "", { required: true })),
    leaf(
      "config set",
      "set an option",
      flag("--key", "", { required: true }),
      flag("--value", "", { required: true }),
    ),
    leaf("sample move", "move a sample", arg("id"), arg("source", 1), arg("destination", 2)),
    leaf(
      "sample export",
      "",
      flag("--from", "", { required: true }),
      flag("--to", "", { required: true }),
      flag("--color", "", { values: ["auto", "never"] }),
    ),
    leaf("sample spin", "", { name: "--minutes", type: "integer" }),
    leaf("racks", "list racks", { name: "room", position: 0 }),
    leaf(
      "setting",
      "change a setting",
      flag("--name", "", { required: true }),
      flag("--value", "", { required: true }),
    ),
    leaf("log-spill", "record a spill", flag("--from", "a date")),
    leaf("freezers", "list freezers"),
    leaf("loan overdue", "list loans that are late"),
    leaf("loan cancel", "cancel a loan", arg("id")),
  ],
};

describe("a command line", () => {
  const bundle = bundleOf(LAB);
  const decided = (line) =>
    decide(bundle, { argv: ["t", ...line.split(" ")] })
      .argv.slice(1)
      .join(" ");

  test.each([
    ["sample show 7", "sample view 7"],
    ["specimens get 7", "sample view 7"],
    ["list samples --status done --json", "sample list --state completed --output json"],
    ["sample ls --pending -n 5", "sample list --state queued --limit 5"],
    ["sample search blood", "sample list --query blood"],
    ["sample create --quantity 2 --storage-location A1", "sample intake --qty 2 --rack A1"],
    ["sample intake --weight-grams 5 --tags a,b", "sample intake --mass 5 --label a --label b"],
    ["sample close 7", "sample update 7 --state completed"],
    ["sample assign 7 ana", "sample update 7 --assignee ana"],
    ["sample edit 7 --priority low --status cancelled", "sample update 7 --priority 3 --state canceled"],
    ["sample comment 7 --message hi", "comment add 7 --body hi"],
    ["sample transfer 7 --to B --from A", "sample move 7 A B"],
    ["sample dump A B --no-color", "sample export --from A --to B --color never"],
    ["sample spin --minutes 2h", "sample spin --minutes 120"],
    ["sample spin --duration 1h30m", "sample spin --minutes 90"],
    ["sample spin --hours 2", "sample spin --minutes 120"],
    ["racks list --room B", "racks B"],
    ["freezers list", "freezers"],
    ["setting set depth=3", "setting --name depth --value 3"],
    ["spill add --since 2026-01-01", "log-spill --from 2026-01-01"],
    ["config set depth=3", "config set --key depth --value 3"],
  ])("%s", (typed, meant) => expect(decided(typed)).toBe(meant));

  test.each([
    ["a unit that the name lacks", "sample intake --weight 5"],
    ["a bound that leaves out its value", "sample list --after 2026-01-01"],
    ["a duration with no unit", "sample spin --duration 2"],
    ["help that the tool would print", "freezers list --help"],
    ["a verb that is no name", "setting get depth"],
    ["a reading verb for a command that records", "spill history"],
    ["a verb that several commands share", "list"],
    ["a word for several states", "sample list --state open"],
    ["a thing that the tool keeps apart", "sample update 7 --comment hi"],
    ["a narrower command", "loan list"],
    ["a command that destroys", "sample remove 7"],
    ["one that destroys by its description", "specimen retire 7"],
    ["another verb for a grave command", "loan abort 7"],
  ])("is left alone for %s", (_, typed) => expect(decided(typed)).toBe(typed));

  test("does not make a verb the subject of a command", () => {
    expect(decided("sample comment list 7")).not.toContain("--body");
  });

  test("has one forgive rule, first, and offers the destructive names unrecommended", () => {
    const proposals = proposalsOf(LAB);
    expect(proposals.flatMap(({ rule }, at) => (rule.type === "forgive" ? at : []))).toEqual([0]);
    expect(proposals.find(({ rule }) => rule.to === "sample delete").assessment.risks).toEqual([
      "sample delete may destroy something, so another name for it is for a person to decide.",
    ]);
  });

  test("gets no name recommended where the contract may not be whole", () => {
    const commands = LAB.commands.map(({ complete, subcommandsComplete, ...known }) => known);
    expect(
      rulesOf({ ...LAB, commands }).filter(({ type }) => type !== "normalize" && type !== "coerce"),
    ).toEqual([]);
  });
});

describe("JSON input", () => {
  const id = flag("ref", "Appointment reference", { required: true });
  const patient = {
    name: "patient",
    type: "object",
    required: true,
    complete: true,
    fields: [flag("name", "", { required: true }), flag("phone")],
  };
  const bundle = bundleOf({
    form: "json",
    commands: [
      { path: "", subcommandsComplete: true },
      leaf("list_appointments", "List appointments.", { name: "perPage", type: "integer" }),
      leaf("get_appointment", "Read one appointment.", id),
      leaf(
        "book_visit",
        "Schedule an appointment.",
        patient,
        { name: "feeCents", type: "integer" },
        { name: "urgency", type: "integer", summary: "Triage code.", details: "1 = routine, 2 = soon." },
      ),
      leaf(
        "set_status",
        "Change the status.",
        id,
        flag("status", "", { required: true, values: ["booked", "arrived"] }),
      ),
      leaf("mark_all_read", "Mark all messages as read."),
    ],
  });
  const decided = (name, input) => {
    const decision = decide(bundle, { tool: `t/${name}`, input });
    return [decision.tool.slice(2), decision.input];
  };

  test.each([
    [
      ["get_appointments", { limit: 5 }],
      ["list_appointments", { perPage: 5 }],
    ],
    [
      ["show_booking", { appointment_id: "A1" }],
      ["get_appointment", { ref: "A1" }],
    ],
    [
      ["create_appointment", { patient_name: "Bo", phone_number: "5", urgency: "Soon" }],
      ["book_visit", { patient: { name: "Bo", phone: "5" }, urgency: 2 }],
    ],
    [
      ["book_visit", { patient: "Bo" }],
      ["book_visit", { patient: { name: "Bo" } }],
    ],
    [
      ["check_in_appointment", { id: "A1" }],
      ["set_status", { ref: "A1", status: "arrived" }],
    ],
  ])("%j", (typed, meant) => expect(decided(...typed)).toEqual(meant));

  test.each([
    ["book_visit", { patient: { name: "Bo" }, charge: 20 }],
    ["get_messages", {}],
    // A lenient server would list them all, and ignore the query.
    ["search_appointments", { query: "Bo" }],
  ])("%s %j is left alone", (name, input) => expect(decided(name, input)).toEqual([name, input]));
});

test.each([
  ["1 = urgent, 2 = high, 3 = can wait", {}, { urgent: "1", high: "2", "can-wait": "3" }],
  [
    "A (ambient), C (chilled) or F (frozen)",
    { values: ["A", "C", "F"] },
    { ambient: "A", chilled: "C", frozen: "F" },
  ],
  ["low: 1, high: 2", { type: "integer" }, { low: 1, high: 2 }],
  ["0 off, 1 eco, 2 boost", { values: [0, 1, 2] }, { off: 0, eco: 1, boost: 2 }],
  [
    "1-3, 3 is the highest",
    { name: "priority", type: "integer" },
    { high: 3, highest: 3, medium: 2, low: 1 },
  ],
  ["keep for 1 day, 2 weeks", {}, {}],
  ["from 1 to 4", { name: "priority" }, {}],
])("the legend in %j", (summary, more, words) => {
  const legend = legendOf({ name: "mode", summary, ...more });
  expect(Object.fromEntries(legend.map(([value, label]) => [label, value]))).toEqual(words);
});

test("the rules foreseen for a contract can stand together", () => {
  const folder = packagePath("..", "shared", "contracts");
  const read = (name) => ({ name, text: readFileSync(`${folder}/${name}`, "utf8") });
  const help = (tool) =>
    readdirSync(`${folder}/help`)
      .filter((name) => name.match(`^${tool}(__|\\.)`))
      .map((name) => ({ ...read(`help/${name}`), name }));
  const published = !existsSync(folder)
    ? []
    : [
        ...["mcp-github/tools-list.json", "notion-openapi/openapi.json"].map((name) =>
          readContract("t", [read(name)]),
        ),
        ...["gh", "uv", "tasks"].map((tool) => readContract(tool, help(tool))),
      ];
  for (const contract of [LAB, ...published]) {
    const rules = rulesOf(contract);
    expect(rules.length).toBeGreaterThan(1);
    expect(checkRules(rules, () => contract)).toEqual([]);
  }
});

test("`log` adds where it is said to log a thing, and reads otherwise", () => {
  const added = (summary) => {
    const commands = [group(""), group("fuel"), leaf("fuel log", summary, arg("id"), flag("--litres"))];
    return decide(bundleOf({ form: "argv", commands }), { argv: ["t", "fuel", "add", "7"] }).argv[2];
  };
  expect([added("Log a fill-up"), added("Show the log of a vehicle")]).toEqual(["log", "add"]);
});

test("a wide learned alias leaves its source to the sheet where it cannot act", () => {
  const commands = [group(""), leaf("ship", "", flag("--via")), leaf("bill", "", flag("--supplier"))];
  const evidence = { tool: "t", contract: { form: "argv", commands }, mistakes: [], working: [] };
  const learned = [{ type: "alias", tool: "t", of: "param", from: "--vendor", to: "--via" }];
  expect(foreseeRules(evidence, { ...NOTHING, learned }).map(({ rule }) => rule)).toContainEqual(
    expect.objectContaining({ command: "bill", from: "--vendor", to: "--supplier" }),
  );
});
