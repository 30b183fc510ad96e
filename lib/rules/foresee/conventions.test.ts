import { describe, expect, test } from "vitest";
import { bundleFrom } from "../../../bench/proposals/learn.ts";
import { shellInvocations } from "../../calls/invocation.ts";
import { contractFor } from "../../contracts/subset.ts";
import { decide } from "../../runtime/decide.ts";
import { flag, group, leaf } from "../../testing/commands.ts";
import { evidenceFrom } from "../../testing/evidence.ts";
import { summarizeRule } from "../describe.ts";
import { proposeRules } from "../propose.ts";

const argvOf = (line) => shellInvocations(`t ${line}`)[0].argv;
const toggle = (name, summary?) => flag(name, summary, { type: "switch" });
const needed = (name, summary?, more = {}) => flag(name, summary, { required: true, ...more });
const second = (name, more = {}) => ({ name, position: 1, required: true, ...more });

function released(form, leaves) {
  const groups = new Set(["", ...leaves.map(({ path }) => path.split(" ").slice(0, -1).join(" "))]);
  const contract = { form, commands: [...[...groups].map((path) => group(path)), ...leaves] };
  const bundle = bundleFrom([], new Map([["t", contract]]));
  return { ...bundle, tools: [{ name: "t", contract: contractFor(contract, bundle.rules) }] };
}

describe("a command line, from its contract alone", () => {
  const bundle = released("argv", [
    leaf("archive <id>", "Archive a flag", toggle("--undo")),
    leaf("lint", "Check placeholders and lengths"),
    leaf("register", "List transactions", toggle("--all", "Include voided ones")),
    leaf("ledger <sku>", "Show a product's stock movements"),
    leaf("dnssec sign <zone>", "Start signing a zone"),
    leaf("dnssec unsign <zone>", "Stop signing a zone"),
    leaf("jobs list", "List jobs", toggle("--stalled", "Only stalled jobs")),
    leaf("jobs submit <file>", "Queue a sliced file", toggle("--non-billable")),
    leaf("jobs update <id>", "Change a job", flag("--state", "", { values: ["open", "completed"] })),
    leaf("spools prioritize <id>", "Set a spool's priority", second("level")),
    leaf("lessons reschedule <id>", "Change a lesson's time or room", flag("--room")),
    leaf("queue list", "List queues"),
    leaf("queue create <name>", "Create a queue", flag("--mem", "Memory in GB", { type: "number" })),
    leaf("key:add <key>", "Add a string"),
    leaf("link create <album>", "", flag("--access", "", { values: ["view", "download"] })),
    leaf("photo list", "List photos", flag("--sort", "", { values: ["date", "stars"] })),
    leaf("obs query", "List readings", flag("--from", "First day"), flag("--to", "Last day")),
    leaf("obs record <station>", "", needed("--metric", "", { values: ["wind", "rain"] }), needed("--value")),
    leaf("tide query", "List tides", flag("--from", "Start time"), flag("--to", "End time, exclusive")),
    leaf("visit book <pet>", "", flag("--date"), flag("--time", "HH:MM")),
    leaf("sensor list", "List sensors"),
    leaf("sensor readings <sensor>", "List a sensor's readings"),
    leaf("log-temp <fridge>", "Record today's temperature for a fridge"),
    leaf("certs", "List certificates", flag("--owner")),
    leaf("rule rm <id>", "Delete a rule"),
    leaf("mail file <id>", "File a message", toggle("--remove", "Remove the message instead of filing it")),
    leaf("vm unprotect <vm>", "Stop backing up a VM"),
    leaf("vm set <vm>", "", flag("--onboot", "", { values: ["yes", "no"] })),
    leaf(
      "bill raise",
      "",
      needed("--period", "month to bill"),
      toggle("--draft", "Calculate without issuing"),
    ),
    leaf("bill send", "", toggle("--hush", "Print nothing"), flag("--last", "How many results to show")),
    leaf("parties", "List parties", flag("--name-contains", "Part of the name")),
    leaf("case open", "", needed("--case-no")),
    leaf("dump", "", flag("--without", "", { values: ["indexes", "data"] })),
  ]);
  const decided = (line) => decide(bundle, { argv: argvOf(line) }).argv;

  test.each([
    ["unarchive 7", "archive 7 --undo"],
    ["check", "lint"],
    ["bill raise --month 2027-01 --dry-run", "bill raise --period 2027-01 --draft"],
    ["bill send --dry-run", "bill send --dry-run"],
    ["parties --query Ana", "parties --name-contains Ana"],
    ["case open --case-number 7", "case open --case-no 7"],
    ["transactions list --include-voided", "register --all"],
    ["movements A1", "ledger A1"],
    ["dnssec enable a.example", "dnssec sign a.example"],
    ["dnssec disable a.example", "dnssec unsign a.example"],
    ["jobs stalled", "jobs list --stalled"],
    ["jobs add a.stl --no-billable", "jobs submit a.stl --non-billable"],
    ["jobs complete 7", "jobs update 7 --state completed"],
    ["spools edit 7 --priority low", "spools prioritize 7 low"],
    ["lessons update 7 --room R4", "lessons reschedule 7 --room R4"],
    ["queues", "queue list"],
    ["queues list", "queue list"],
    ["queue create big --mem 64G", "queue create big --mem 64"],
    ["key create home", "key:add home"],
    ["link create Pets --download", "link create Pets --access download"],
    ["photo list --sort rating", "photo list --sort stars"],
    ["obs query --date 2027-01-04", "obs query --from 2027-01-04 --to 2027-01-04"],
    ["obs record S1 --wind 82", "obs record S1 --metric wind --value 82"],
    ["visit book P1 --start 2027-01-04T10:30", "visit book P1 --date 2027-01-04 --time 10:30"],
    ["sensors list", "sensor list"],
  ])("%s", (typed, meant) => expect(decided(typed)).toEqual(argvOf(meant)));

  test.each([
    ["one day, where the range may not hold its end", "tide query --date 2027-01-04"],
    ["a reading of what is only recorded", "temp history F1"],
    ["one thing, where there is only a listing", "cert show pay1.example"],
    ["a removal that undoes nothing", "mail unfile 7"],
    ["stopping a thing, where only something about it stops", "vm stop v1"],
    ["consent, which answers no setting", "vm set v1 --yes"],
    ["a choice of what to leave out", "dump --indexes"],
    ["a moment in words", "visit book P1 --when 'next Tuesday'"],
    ["another word for destroying", "rule delete 3"],
  ])("is left alone: %s", (_, typed) => expect(decided(typed)).toEqual(argvOf(typed)));
});

describe("JSON input, from its contract alone", () => {
  const object = (name, ...fields) => ({ name, type: "object", complete: true, required: true, fields });
  const bundle = released("json", [
    leaf("list_monitors", "List monitors", flag("enabled", "", { type: "boolean" })),
    leaf("update_monitor", "", needed("id"), object("changes", flag("interval", "such as 30s or 5m"))),
    leaf("update_schedule", "", needed("id"), flag("enabled", "", { type: "boolean" })),
    leaf("get_incident", "Show an incident", needed("incident_id")),
    leaf("declare_incident", "Open an incident by hand", needed("title")),
    leaf(
      "post_incident_update",
      "Add a note to an incident's timeline",
      needed("incident_id"),
      flag("visibility", "", { values: ["internal", "public"] }),
    ),
    leaf("log_activity", "Log an activity", needed("type", "", { values: ["call", "meeting"] })),
    leaf(
      "review_trip",
      "Approve or reject a trip",
      needed("id"),
      needed("decision", "", { values: ["approve", "reject"] }),
    ),
    leaf("list_orders", "List orders", flag("placed_since", "Earliest day")),
    leaf("search_patients", "Find patients", flag("query")),
    leaf("search_owners", "Find owners", flag("query")),
  ]);

  test.each([
    ["list_monitors", { status: "paused" }, "list_monitors", { enabled: false }],
    [
      "update_monitor",
      { id: "m", interval_seconds: 15 },
      "update_monitor",
      { id: "m", changes: { interval: "15s" } },
    ],
    ["pause_schedule", { id: "s" }, "update_schedule", { id: "s", enabled: false }],
    ["create_incident", { title: "Down" }, "declare_incident", { title: "Down" }],
    [
      "add_incident_note",
      { incident_id: "i", public: false },
      "post_incident_update",
      { incident_id: "i", visibility: "internal" },
    ],
    ["approve_trip", { id: "t" }, "review_trip", { id: "t", decision: "approve" }],
    ["log_call", {}, "log_activity", { type: "call" }],
    ["list_orders", { from: "2027-01-04" }, "list_orders", { placed_since: "2027-01-04" }],
    ["search_clients", { query: "Becker" }, "search_owners", { query: "Becker" }],
  ])("%s %j", (typed, input, tool, meant) =>
    expect(decide(bundle, { tool: `t/${typed}`, input })).toMatchObject({ tool: `t/${tool}`, input: meant }),
  );
});

describe("from fixes", () => {
  const contract = {
    form: "argv",
    commands: [
      ...["", "record", "job"].map((path) => group(path)),
      leaf(
        "record edit <id>",
        "Change a record",
        flag("--ttl", "time to live"),
        flag("--size", "such as 512MB or 4GB"),
      ),
      leaf("record add <id>", "Add a record", flag("--ttl", "time to live")),
      leaf("record hold <id>", "Keep a record", flag("--ttl", "how long to keep it")),
      leaf("record list", "List records", flag("--from"), flag("--to")),
      leaf("job vacate <id>", "Hand a job to the next shift"),
      leaf("job submit <id>", "Submit a job", needed("--kind", "", { values: ["fast", "slow"] })),
      leaf("job show <id>", "Show a job"),
      leaf("job create <id>", "Create an empty job"),
      leaf("job lint <id>", "Check a job's inputs and outputs"),
      leaf("job sweep <id>", "Tidy a job's files", toggle("--dry-run")),
    ],
  };
  const recommended = (...fixes) => {
    const sessions = fixes.map(([wrong, right, error]) => [[`t ${wrong}`, `error: ${error}`], `t ${right}`]);
    return proposeRules(evidenceFrom("t", sessions, contract), [])
      .filter(({ assessment }) => assessment.recommended)
      .map(({ rule }) => summarizeRule(rule));
  };
  const value = (name, wrong, right) => [
    `record edit r17 ${name} ${wrong}`,
    `record edit r17 ${name} ${right}`,
    `option '${name} <x>' argument '${wrong}' is invalid. Expected a number and a unit.`,
  ];
  const command = (wrong, right, id = "J17") => [
    `job ${wrong} ${id}`,
    `job ${right} ${id}`,
    `unknown command '${wrong}'`,
  ];

  test("a bare number gets the unit on which two callers agree, but not on a flag that is described otherwise", () =>
    expect(recommended(value("--ttl", "300", "5m"), value("--ttl", "30", "30s")).sort()).toEqual([
      "t record edit: --ttl {n:number} → --ttl {n}s",
    ]));

  test("but not that of one caller, nor where callers differ", () => {
    expect(recommended(value("--ttl", "300", "5m"))).toEqual([]);
    const differing = [value("--ttl", "300", "5m"), value("--ttl", "30", "30s"), value("--ttl", "2", "2h")];
    expect(recommended(...differing)).toEqual([]);
  });

  test("a unit is written as the tool wants it", () =>
    expect(recommended(value("--size", "16MB", "16mb"))).toEqual([
      "t record edit: --size {n:number}MB → --size {n}mb",
    ]));

  test("a value that the fix needed twice is not merely renamed", () => {
    const fix = ["record list --day 2027-01-04", "record list --from 2027-01-04 --to 2027-01-04"];
    expect(recommended([...fix, "unknown option '--day'"])).toEqual([]);
  });

  test("a command's other name needs its description, since callers make do alike", () => {
    expect(recommended(command("check", "lint"))).toEqual(["t: job check → job lint"]);
    expect(recommended(command("skip", "vacate"), command("skip", "vacate", "J28"))).toEqual([]);
  });

  test.each([
    ["preview", "vacate"],
    ["vacancies", "vacate"],
    ["toggle", "vacate"],
    ["logs", "show"],
    ["clone", "create"],
  ])("%s is not %s, however many callers went on to that", (wrong, right) =>
    expect(recommended(command(wrong, right), command(wrong, right, "J28"))).toEqual([]),
  );

  test("a bare number gets no unit where the tool takes several", () =>
    expect(recommended(value("--size", "4", "4GB"), value("--size", "8", "8GB"))).toEqual([]));

  test("a general verb brings no choice that some callers made", () =>
    expect(
      recommended(...["J17", "J28"].map((id) => command("add", "submit --kind fast", id))).join(),
    ).not.toContain("fast"));

  test("a precaution that the fix added is never left out", () => {
    const fixes = ["J17", "J28"].map((id) => command("rehearse", "sweep --dry-run", id));
    expect(recommended(...fixes).filter((summary) => !summary.includes("--dry-run"))).toEqual([]);
  });
});
