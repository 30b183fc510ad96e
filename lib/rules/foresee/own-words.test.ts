import { describe, expect, test } from "vitest";
import { bundleFrom } from "../../../bench/proposals/learn.ts";
import { shellInvocations } from "../../calls/invocation.ts";
import { contractFor } from "../../contracts/subset.ts";
import { verbBehind } from "../../lexicon/deeds.ts";
import { decide } from "../../runtime/decide.ts";
import { flag, group, leaf } from "../../testing/commands.ts";
import { assessRule, evidenceFrom } from "../../testing/evidence.ts";

// A tool with words of its own, whose help marks no flag as required, as Commander's does not.

const contract = {
  form: "argv",
  commands: [
    { ...group(""), params: [flag("--output", "", { values: ["table", "json"] })] },
    ...["costume", "stock", "dye", "photo"].map((path) => group(path)),
    leaf("photo take <costume>", "Save its picture"),
    leaf("photo traffic <costume>", "Show daily counts of views"),
    group("hire", "Manage outings"),
    leaf("costume browse", "Browse the stock", flag("--era", "Period", { values: ["tudor", "modern"] })),
    leaf(
      "costume accession <title>",
      "Book in a new costume",
      flag("--colour"),
      flag("--rail", "Storage rack"),
    ),
    leaf("costume rehang <costume>", "Put a costume on a different rail", flag("--rail", "New rail")),
    leaf("costume repair <costume>", "Sew it up", flag("--thread")),
    leaf(
      "costume clean <costume>",
      "Record the cleaning of a costume",
      flag("--cycle", "", { values: ["dry", "wet"] }),
    ),
    leaf(
      "costume scrap <costume>",
      "Write off a costume for good",
      flag("--cause", "", { values: ["moth"] }),
    ),
    leaf(
      "hire out <costume>",
      "Lend a costume to a company",
      flag("--company"),
      flag("--back", "Return date"),
    ),
    leaf("hire in <costume>", "Take a costume back"),
    leaf("hire signoff <id>", "Record a hire as done"),
    leaf("hire ledger", "Show current and past hires", { name: "--late", type: "switch" }),
    leaf("stock issue <sku>", "Issue stock to a job", flag("--qty"), flag("--job")),
    leaf("stock count <sku>", "Enter a physical count", flag("--qty"), flag("--bin")),
    leaf("stock low", "List items that are low"),
    leaf("dye mix <vat>", "", flag("--grams"), flag("--strength", "in ml per litre")),
    leaf("dye soak <vat>", "", flag("--for", "", { placeholder: "hours" })),
    leaf(
      "dye receive <vat>",
      "",
      flag("--mass", "e.g. 250g or 1.5kg", { required: true }),
      flag("--date", "YYYY-MM-DD"),
      flag("--clerk", "who weighed it"),
    ),
    leaf("dye boil <vat>", "", flag("--length", "e.g. 3m20s", { placeholder: "duration" })),
    leaf("dye rinse <vat>", "", flag("--timeout", "e.g. 30s or 2h"), flag("--depth", "e.g. 2m")),
    leaf("dye record <vat>", "Enter the shade of a dye", { name: "value", position: 1, required: true }),
    leaf(
      "dye cut <vat>",
      "",
      flag("--width", "", { type: "number" }),
      flag("--unit", "", { values: ["cm", "in"] }),
    ),
    leaf("dye vet <vat>", "", flag("--examined-on")),
    leaf("till <hire>", "Record a payment", flag("--sum", "", { required: true })),
    leaf("wardrobe", "List wigs in the wardrobe", flag("--size")),
    leaf("dye spill <vat>", "Record a loss", flag("--qty")),
    leaf("dye dose <vat>", "Record a dye"),
    leaf("dye faded", "Show pale dyes"),
    leaf("hire suspend <id>", "Suspend a hire"),
    leaf("dye ship <vat>", "Send dye out", flag("--via", "", { values: ["van", "post"] })),
  ],
};
const argvOf = (line) => shellInvocations(`t ${line}`)[0].argv;

describe("from the contract alone", () => {
  const { rules, ...whole } = bundleFrom([], new Map([["t", contract]]));
  const bundle = { ...whole, rules, tools: [{ name: "t", contract: contractFor(contract, rules) }] };
  const decided = (line) => decide(bundle, { argv: argvOf(line) }).argv;

  test.each([
    ["costume list --type tudor", "costume browse --era tudor"],
    ["list --era tudor", "costume browse --era tudor"],
    ["costume add Gown --color red --rack R1", "costume accession Gown --colour red --rail R1"],
    ["costume move C1 --to R2", "costume rehang C1 --rail R2"],
    ["costume update C1 --rail R2", "costume rehang C1 --rail R2"],
    ["costume clean C1 --method dry", "costume clean C1 --cycle dry"],
    ["hire create C1 --company X --until 2027-01-01", "hire out C1 --company X --back 2027-01-01"],
    ["repair add C1 --thread silk", "costume repair C1 --thread silk"],
    ["return C1", "hire in C1"],
    ["hire complete H1", "hire signoff H1"],
    ["outings list --status overdue", "hire ledger --late"],
    ["dye mix V1 --weight 2kg --strength '5 ml/l'", "dye mix V1 --grams 2000 --strength 5"],
    ["dye mix V1 --kg 2.5", "dye mix V1 --grams 2500"],
    ["dye soak V1 --for 2d", "dye soak V1 --for 48"],
    ["dye receive V1 --grams 250 --received 2027-01-01", "dye receive V1 --mass 250g --date 2027-01-01"],
    ["dye receive V1 --kg 1.5 --by Ana", "dye receive V1 --mass 1.5kg --clerk Ana"],
    ["dye boil V1 --minutes 45", "dye boil V1 --length 45m"],
    ["dye boil V1 --duration 3:45", "dye boil V1 --length 3m45s"],
    ["dye rinse V1 --timeout-hours 2", "dye rinse V1 --timeout 2h"],
    ["dye shade V1 teal", "dye record V1 teal"],
    ["dye cut V1 --width 60cm", "dye cut V1 --width 60 --unit cm"],
    ["dye vet V1 --examination-date 2027-01-01", "dye vet V1 --examined-on 2027-01-01"],
    ["payment H1 --sum 5", "till H1 --sum 5"],
    ["photo create C1 --json", "--output json photo take C1"],
    ["photo stats C1", "photo traffic C1"],
    ["wigs list --size 7", "wardrobe --size 7"],
  ])("%s", (typed, meant) => expect(decided(typed)).toEqual(argvOf(meant)));

  test.each([
    ["adding, where the command takes away", "stock add A1 --qty 5 --job 4"],
    ["adding, where the command sets a total", "stock add A1 --qty 5 --bin B"],
    ["a general verb with no flag to bear it out", "hire create C1"],
    ["a general verb for a command that does more", "dye update V1 --via van"],
    ["a narrower listing", "stock list"],
    ["a number with no unit", "dye mix V1 --weight 2"],
    ["a number that lacks its unit", "dye receive V1 --mass 250"],
    ["a unit that does not say of what", "dye rinse V1 --hours 2"],
    ["`m`, where nothing says that it is minutes", "dye rinse V1 --depth-minutes 2"],
    ["a clock's time, where three units are shown", "dye rinse V1 --timeout 1:30"],
    ["a command that destroys by its description", "costume scra C1"],
  ])("is left alone: %s", (_, typed) => expect(decided(typed)).toEqual(argvOf(typed)));
});

const choice = (name, ...values) => flag(name, "", { values });
const number = (name, summary?) => flag(name, summary, { type: "number", required: true });

test.each([
  ["loan add L1 --principal 5", leaf("loan repay <loan>", "Record a repayment", flag("--principal"))],
  ["user add ana", leaf("user seat <user>", "Add a user to the jury")],
  ["room add R1", leaf("meeting book <room>", "Book a room")],
  ["db create x", leaf("db recreate <name>", "Create a database, dropping the old one")],
  ["server list", leaf("server orphans", "Show orphaned servers")],
  ["lab list", leaf("lab abnormal", "Show abnormal results")],
  ["dose add P1 --drug x", leaf("dose hold <patient>", "Skip a dose", flag("--drug"))],
  ["patient record P1 --height 2", leaf("patient admit <name>", "Admit a patient", flag("--height"))],
  ["host update H1 --grace 2", leaf("host drain <host>", "Move workloads off a host", flag("--grace"))],
  ["bill refund 7", leaf("bill update <id>", "", choice("--status", "open", "refunded"))],
  ["bill list --status paid", leaf("bill list", "", flag("--paid", "Hide paid bills", { type: "switch" }))],
  ["bill raise --date 2027-01-01", leaf("bill raise", "", flag("--due", "Due date (YYYY-MM-DD)"))],
  ["bill raise --rate 5", leaf("bill raise", "", flag("--tax-rate", "Tax rate"))],
  ["loan return --loaned-on 2027-01-01", leaf("loan return", "", flag("--date"))],
  ["mail draft --recipients a", leaf("mail draft", "", flag("--bcc", "Hidden recipients"))],
  ["pr create --created-by ana", leaf("pr create", "", flag("--reviewer"))],
  ["pr list --owner acme", leaf("pr list", "", flag("--assignee"), flag("--repo"))],
  ["call plan --minutes 30", leaf("call plan", "", flag("--reminder-minutes"))],
  ["share buy --total 500", leaf("share buy", "", flag("--amount", "Number of shares"))],
  ["rx write --dose 5", leaf("rx write", "", number("--daily-dose"))],
  [
    "rx write --weight 7kg",
    leaf("rx write", "", number("--dose"), number("--weight"), choice("--unit", "g", "kg")),
  ],
  ["share buy --price 5", leaf("share buy", "", number("--stop-price"))],
  ["stock adjust --count 5", leaf("stock adjust", "", number("--qty"))],
  ["bug update 7 -m fixed", leaf("bug update <id>", "", flag("--title"), flag("--body"))],
  ["bug add --date-dued 2027-01-01", leaf("bug add", "", flag("--due-date"))],
  ["job delete 7", leaf("job delete", "", number("--project"))],
  ["repo pin R1", leaf("repo star <repo>")],
  ["pr complete 7", leaf("pr update <id>", "", choice("--state", "open", "closed")), leaf("pr merge <id>")],
  ["class list --train 7", leaf("class list", "", flag("--trainer"))],
  ["bill pay 50", leaf("bill pay", "", number("--cents"))],
])("%s is left alone, since it may ask for something else", (typed, ...leaves) => {
  const commands = [group(""), group(leaves[0].path.split(" ")[0]), ...leaves];
  const bundle = bundleFrom([], new Map([["t", { form: "argv", commands }]]));
  expect(decide(bundle, { argv: argvOf(typed) }).outcome).toBe("pass");
});

test.each([
  ["create_order", { sku: "A", discount: 5 }, { items: [{ sku: "A", discount: 5 }] }],
  ["create_order", { items: [{ sku: "A" }], discount: 5 }, undefined],
  ["create_order", { items: [{ sku: "A" }], end: "2027-01-01" }, undefined],
  ["set_order", { sku: "A" }, undefined],
  ["save_order", { items: [{ sku: "A" }], recurrence: null }, undefined],
])("a key of %s goes inside only where it can mean nothing else: %j", (name, input, meant) => {
  const object = (...fields) => ({ type: "object", complete: true, fields });
  const items = object(flag("sku", "", { required: true }), { name: "discount", type: "number" });
  const params = [
    { name: "items", type: "array", required: true, items },
    { name: "recurrence", ...object(flag("until")) },
  ];
  const commands = [group(""), { path: name, complete: true, params }];
  const bundle = bundleFrom([], new Map([["t", { form: "json", commands }]]));
  expect(decide(bundle, { tool: `t/${name}`, input }).input).toEqual(meant ?? input);
});

describe("after one fix", () => {
  function risks(wrong, right, rule) {
    const session = [[`t ${wrong}`, `error: unknown command '${wrong.split(" ")[1]}'`], `t ${right}`];
    return assessRule({ tool: "t", ...rule }, evidenceFrom("t", [session], contract), []).risks;
  }
  const aliasRisks = (from, to) =>
    risks(`${from} C17`, `${to} C17`, { type: "alias", of: "command", from, to });

  test("the lexicon's word for an ordinary act is recommended", () =>
    expect(aliasRisks("hire finish", "hire signoff")).toEqual([]));

  test("a fix about another subject shows nothing", () => {
    const rule = { type: "alias", of: "command", from: "hire wrap", to: "hire signoff" };
    expect(risks("hire wrap Opera", "hire signoff H17", rule)).not.toEqual([]);
  });

  test.each([
    ["hire wrap", "hire signoff"],
    ["hire pause", "hire signoff"],
    ["hire undo", "hire signoff"],
    ["costume bin", "costume scrap"],
    ["dye stir", "dye mix"],
    ["dye add", "dye spill"],
    ["dye skip", "dye dose"],
    ["dye list", "dye faded"],
    ["hire warn", "hire suspend"],
  ])("%s is not taken for %s", (from, to) => expect(aliasRisks(from, to)).not.toEqual([]));

  test.each([
    ["--balance", false],
    ["--rack", true],
  ])("%s for an optional flag of a command that changes something: %s", (from, recommended) => {
    const session = [
      [`t costume accession Gown ${from} 50`, `error: unknown option '${from}'`],
      "t costume accession Gown --rail 50",
    ];
    const rule = { type: "alias", tool: "t", command: "costume accession", of: "param", from, to: "--rail" };
    expect(assessRule(rule, evidenceFrom("t", [session], contract), []).recommended).toBe(recommended);
  });

  test("a unit moves into the value, though the fix wrote the amount in another", () => {
    const rule = {
      type: "reshape",
      tool: "t",
      command: "dye receive",
      from: "--grams {n:number}",
      to: "--mass {n}g",
    };
    const sessions = [
      ["2000", "2kg"],
      ["50", "50g"],
    ].map(([wrong, right]) => [
      [`t dye receive V17 --grams ${wrong}`, "error: unknown option '--grams'"],
      `t dye receive V17 --mass ${right}`,
    ]);
    expect(assessRule(rule, evidenceFrom("t", sessions, contract), []).risks).toEqual([]);
    expect(
      assessRule({ ...rule, to: "--mass {n}kg" }, evidenceFrom("t", sessions, contract), []).risks,
    ).not.toEqual([]);
  });

  test("a synonym brings no value of that one caller's", () => {
    const rule = { type: "reshape", command: "dye", from: "dispatch {vat}", to: "ship {vat} --via van" };
    expect(risks("dye dispatch V17", "dye ship V17 --via van", rule).join()).toContain("never said");
  });
});

test("the verb behind a participle", () => {
  const states = ["packaged", "collected", "shipped", "emptied", "billed", "boxed", "open"];
  expect(states.map(verbBehind)).toEqual(["package", "collect", "ship", "empty", "bill", "box", undefined]);
});
