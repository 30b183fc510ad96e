import { describe, expect, test } from "vitest";
import { flag, leaf } from "../testing/commands.ts";
import { assessRule, evidenceFrom } from "../testing/evidence.ts";
import { summarizeRule } from "./describe.ts";
import { proposeRules } from "./propose.ts";

const unknown = (flag) => `error: unknown option '${flag}'`;
const recommended = (evidence) =>
  proposeRules(evidence, [])
    .filter(({ assessment }) => assessment.recommended)
    .map(({ rule }) => summarizeRule(rule));

/** Two sessions that made one mistake and one fix. */
function fixedTwice(wrong, right, error = unknown(wrong.split(" ")[0]), contract = undefined) {
  const session = [[`kit item list ${wrong}`, error], `kit item list ${right}`];
  const evidence = evidenceFrom("kit", [session, session], contract);
  expect(evidence.mistakes).toHaveLength(2);
  return evidence;
}

const valueFixedTwice = (from, to) =>
  fixedTwice(
    `--kind ${from}`,
    `--kind ${to}`,
    `error: option '--kind <x>' argument '${from}' is invalid. Allowed choices are ${to}, misc.`,
  );

const listing = (...params) => ({
  form: "argv",
  commands: [
    { path: "", subcommandsComplete: true, params: [{ name: "--profile", type: "string" }] },
    { path: "item", subcommandsComplete: true },
    { path: "item list", complete: true, params },
  ],
});

describe("an alias whose fix changed the value", () => {
  test.each([
    ["--days 5", "--hours 120"],
    ["--timeout-ms 5000", "--timeout 5"],
    ["--wait 2", "--wait-for 120"],
    ["--labels a,b", "--label a --label b"],
  ])("%s is contradicted by %s", (wrong, right) => {
    const evidence = fixedTwice(wrong, right);
    const [from, to] = [wrong.split(" ")[0], right.split(" ")[0]];
    const { backtest } = assessRule({ type: "alias", tool: "kit", of: "param", from, to }, evidence, []);
    expect(backtest.examples.contradicted).not.toEqual([]);
    expect(recommended(evidence).filter((summary) => !summary.includes("converted from"))).toEqual([]);
  });

  test.each([undefined, listing({ name: "--depth", type: "integer" })])(
    "rests on nothing where neither name nor value is related",
    (contract) => {
      expect(recommended(fixedTwice("--flavor alpha", "--depth 50", undefined, contract))).toEqual([]);
    },
  );

  test("teaches no mapping from a word to an unrelated number", () => {
    const rules = proposeRules(fixedTwice("--project alpha", "--limit 50"), []).map(({ rule }) => rule.type);
    expect(rules).not.toContain("normalize");
  });

  test("stands where a mapping explains the change", () => {
    expect(recommended(fixedTwice("--phase Done", "--state completed"))).toContain(
      "kit item list: --phase → --state",
    );
  });
});

describe("names and values that mean something else", () => {
  test.each([
    ["--exclude", "--include"],
    ["--before", "--after"],
    ["--min-size", "--max-size"],
    ["--remove-label", "--label"],
    ["--append-body", "--body"],
    ["--body-file", "--body"],
    ["--timeout-ms", "--timeout"],
    ["--height-cm", "--height"],
    ["--weight", "--weight-kg"],
    ["--price-eur", "--price-usd"],
    ["--maker", "--query"],
    ["--cc", "--bcc"],
    ["--issued", "--due"],
    ["--debit", "--credit"],
    ["--recipient", "--from"],
    ["--end", "--length"],
    ["--created-after", "--updated-after"],
    ["--page", "--limit"],
    ["--page", "--per-page"],
    ["--author", "--assignee"],
    ["--excludeTags", "--tags"],
    ["--ignore-labels", "--labels"],
  ])("%s is not %s", (from, to) => {
    expect(recommended(fixedTwice(`${from} 7`, `${to} 7`))).toEqual([]);
  });

  test.each([
    ["--max-results", "--limit"],
    ["--per-page", "--limit"],
    ["--since", "--after"],
    ["--to", "--until"],
    ["--file-path", "--path"],
    ["--desc", "--description"],
    ["--tag", "--label"],
  ])("%s may be %s", (from, to) => {
    expect(recommended(fixedTwice(`${from} 7`, `${to} 7`))).toHaveLength(1);
  });

  test("a unit is not mapped to one that nothing shows to be the same", () => {
    const error = "error: option '--unit <x>' argument 'iu' is invalid. Allowed choices are mcg, mg.";
    expect(recommended(fixedTwice("--dose 5 --unit iu", "--dose 125 --unit mcg", error))).toEqual([]);
  });

  test("a template does not lose a negation", () => {
    expect(recommended(fixedTwice("--exclude bug", `--where '{"tag":"bug"}'`))).toEqual([]);
  });

  test.each([
    ["closed", "open"],
    ["deleted", "open"],
    ["private", "public"],
    ["staging", "production"],
    ["csv", "json"],
    ["unread", "read"],
    ["asc", "desc"],
    ["auditor", "admin"],
    ["im", "iv"],
    ["future", "all"],
    ["partly-paid", "paid"],
  ])("the value %s is not %s", (from, to) => {
    expect(recommended(valueFixedTwice(from, to))).toEqual([]);
  });

  test.each([
    ["done", "completed"],
    ["closed", "completed"],
    ["prod", "production"],
    ["todo", "unstarted"],
  ])("the value %s may be %s", (from, to) => {
    expect(recommended(valueFixedTwice(from, to))).toHaveLength(1);
  });
});

test.each([
  ["scrap_part", "confirm", true],
  ["move_part", "force", true],
  ["delete_part", "mode", "soft"],
  ["pay_bill", "amount", 100],
])("%s gets no default for %s, though only one value is known", (name, param, value) => {
  const params = [{ name: "id" }, { name: param, required: true, ...(value !== 100 && { values: [value] }) }];
  const contract = { form: "json", commands: [{ path: name, complete: true, params }] };
  const session = (id) => [
    [{ name, input: { id } }, `missing required parameter: ${param}`],
    { name, input: { id, [param]: value } },
  ];
  const proposals = proposeRules(evidenceFrom("server", [session("a1"), session("b2")], contract), []);
  const defaults = proposals.filter(({ rule }) => rule.type === "default");
  expect(defaults.map(({ assessment }) => assessment.recommended)).toEqual([false]);
});

test.each([
  [{ type: "reshape", from: "search {a}", to: "items --maker {a}" }, "find nothing"],
  [{ type: "alias", of: "command", from: "loans", to: "late" }, "only some"],
])("a narrower listing does not stand for a wider one: %o", (rule, risk) => {
  const commands = [
    { path: "", subcommandsComplete: true },
    { path: "items", summary: "List items", complete: true, params: [{ name: "--maker", type: "string" }] },
    { path: "late", summary: "List loans that are late", complete: true, params: [] },
  ];
  const evidence = evidenceFrom("kit", [["kit items"]], { form: "argv", commands });
  expect(assessRule({ tool: "kit", ...rule }, evidence, []).risks.join()).toContain(risk);
});

test("a template does not leave an item's other fields behind", () => {
  const items = { name: "items", type: "array", items: { fields: [{ name: "sku" }, { name: "count" }] } };
  const contract = { form: "json", commands: [{ path: "use", complete: true, params: [items] }] };
  const rule = {
    type: "reshape",
    tool: "server",
    from: { input: { sku: "{a}" } },
    to: { input: { items: [{ sku: "{a}" }] } },
  };
  const evidence = evidenceFrom("server", [[{ name: "use", input: { items: [] } }]], contract);
  expect(assessRule(rule, evidence, []).risks.join()).toContain("stay outside items");
});

describe("a flag that the command lacks", () => {
  const contract = listing({ name: "--owner", type: "string" }, { name: "--limit", type: "integer" });

  test("is never aliased away if a command above takes it", () => {
    const evidence = fixedTwice("--profile api", "--owner api", undefined, contract);
    expect(proposeRules(evidence, []).map(({ rule }) => rule)).toMatchObject([
      { type: "hint", advice: expect.stringContaining('put it before "item list"') },
    ]);
    const alias = {
      type: "alias",
      tool: "kit",
      command: "item",
      of: "param",
      from: "--profile",
      to: "--owner",
    };
    expect(assessRule(alias, evidence, []).risks.join()).toContain("misplaced");
  });

  test("with no fix and nothing like it, is refused with the real flags", () => {
    const evidence = evidenceFrom("kit", [[["kit item list --since 3", unknown("--since")]]], contract);
    const [{ rule }] = proposeRules(evidence, []);
    expect(rule).toMatchObject({ type: "reject", param: "--since" });
    expect(rule.choices.toSorted()).toEqual(["--limit", "--owner"]);
  });
});

describe("a template holds nothing of one caller's", () => {
  const templates = (evidence) =>
    proposeRules(evidence, []).flatMap(({ rule }) => (rule.type === "reshape" ? [summarizeRule(rule)] : []));
  const edit = (input) => ({ name: "edit", input });
  const wrapped = (old, fixed) => [
    [edit({ path: "a.ts", old_string: old }), "missing required parameter: edits"],
    edit({ path: "a.ts", edits: [{ oldText: old, newText: fixed }] }),
  ];

  test.each([
    ["a value that its fix held twice", [wrapped("one", "one"), wrapped("two", "two")]],
    ["another value of its fix", [wrapped("one", "new string"), wrapped("two", "new string")]],
  ])("not %s", (_, sessions) => {
    expect(templates(evidenceFrom("server", sessions))).toEqual([]);
  });

  test.each([
    ["--name {n}", "--old {n} --new {n}", "in two places"],
    ["--name {n}", "--path reviews/{n}.md", "reviews/"],
    ["--name {n}", "--path {n} --board roadmap", "--board to roadmap"],
    ["--name {n}", `--where '{"name":{n},"from":0}'`, "adds 0"],
  ])("%s → %s, on one fix, has the risk: %s", (from, to, risk) => {
    const session = [
      ["kit item list --name ab", unknown("--name")],
      `kit item list ${to.replaceAll("{n}", "ab")}`,
    ];
    const rule = { type: "reshape", tool: "kit", command: "item list", from, to };
    expect(assessRule(rule, evidenceFrom("kit", [session]), []).risks.join()).toContain(risk);
  });

  test("a reordering stays with the command that taught it", () => {
    const session = (a, b) => [
      [`kit lore tie ${a} ${b} --type kin`, unknown("--type")],
      `kit lore tie ${a} kin ${b}`,
    ];
    const evidence = evidenceFrom("kit", [session("A1", "B2"), session("C3", "D4")]);
    expect(templates(evidence)).toEqual([expect.stringMatching(/^kit lore tie: /)]);
    const everywhere = { type: "reshape", tool: "kit", from: "{a} {b}", to: "{b} {a}" };
    expect(assessRule(everywhere, { ...evidence, contract: listing() }, []).risks.join()).toContain(
      "every command",
    );
  });
});

describe("a hint", () => {
  const hints = (...steps) =>
    proposeRules(evidenceFrom("grep", [steps]), []).flatMap(({ rule }) =>
      rule.type === "hint" ? [rule.advice] : [],
    );
  const refused = ["grep -oP 'a+' notes.txt", "grep: invalid option -- P"];

  test("does not just repeat the error", () => {
    expect(hints(refused, "grep -ciE 'a+' notes.txt")).toEqual([]);
  });

  test("names what worked", () => {
    expect(hints(refused, "grep -oE 'a+' notes.txt")).toEqual([expect.stringContaining("used -E instead")]);
    expect(hints(refused, "grep -o 'a+' notes.txt")).toEqual([expect.stringContaining("left it out")]);
  });
});

describe("a fix that suited its callers", () => {
  const twice = (wrong, error, right) =>
    recommended(
      evidenceFrom(
        "server",
        [0, 1].map(() => [[wrong, error], right]),
      ),
    );

  test("gives no default for what a call sets", () => {
    const fixed = (name) =>
      twice({ name, input: { door: "a" } }, "'locked' is a required property", {
        name,
        input: { door: "a", locked: false },
      });
    expect(fixed("get_door")).toHaveLength(1);
    expect(fixed("set_door")).toEqual([]);
  });

  test.each([
    ["comment", "description", "details"],
    ["barcode", "sku", "item_code"],
    ["affects_version", "fix_version", "fixed_version"],
    ["quantity", "delta", "change"],
  ])("does not store %s as %s, unlike %s", (wrong, real, plain) => {
    const contract = { form: "json", commands: [leaf("update_item", "Update an item", flag(real))] };
    const step = (key) => ({ name: "update_item", input: { [key]: "7" } });
    const fixed = (key) =>
      recommended(
        evidenceFrom(
          "server",
          [0, 1].map(() => [[step(key), `Unrecognized key: "${key}"`], step(real)]),
          contract,
        ),
      );
    expect(fixed(wrong)).toEqual([]);
    expect(fixed(plain)).toHaveLength(1);
  });

  test("stores no unrelated value on one caller's word", () => {
    const contract = {
      form: "json",
      commands: [leaf("create_item", "Create an item", flag("kind", "", { values: ["task", "story"] }))],
    };
    const step = (kind) => ({ name: "create_item", input: { kind } });
    const session = [
      [step("chore"), "Invalid enum value. Expected 'task' | 'story', received 'chore'"],
      step("task"),
    ];
    expect(recommended(evidenceFrom("server", [session], contract))).toEqual([]);
    expect(recommended(evidenceFrom("server", [session, session], contract))).toHaveLength(1);
  });

  test("sends no call about one to a command for all", () => {
    const input = { thread: "t1", body: "See you then" };
    const fixed = (name) => twice({ name: "add_answer", input }, "Unknown tool: add_answer", { name, input });
    expect(fixed("create_answer")).toHaveLength(1);
    expect(fixed("create_answer_all")).toEqual([]);
  });
});

test.each([
  ["update", "--tag a", "--tags a", "--marks a", "--labels a"],
  ["list", "--last 2", "--since 2h", "--hours 2", "--timeout 2h"],
])("on %s, %s fixed as %s does not speak for the next caller, as %s does", (verb, ...calls) => {
  const flags = [
    flag("--since"),
    flag("--timeout"),
    ...["--tags", "--labels"].map((name) => flag(name, "Comma-separated")),
  ];
  const contract = { form: "argv", commands: [leaf(`item ${verb}`, "", ...flags)] };
  const learned = (wrong, right) => {
    const session = [
      [`kit item ${verb} ${wrong}`, unknown(wrong.split(" ")[0])],
      `kit item ${verb} ${right}`,
    ];
    return recommended(evidenceFrom("kit", [session, session], contract));
  };
  expect([learned(calls[0], calls[1]).length, learned(calls[2], calls[3]).length]).toEqual([0, 1]);
});

test.each([
  ["append", "create", "new"],
  ["check", "show", "view"],
])("%s is no name for %s, as %s is", (doubtful, real, plain) => {
  const contract = { form: "argv", commands: [leaf(`note ${real} <name>`, `${real} a note`)] };
  const learned = (verb) => {
    const session = [[`kit note ${verb} a`, `error: unknown command '${verb}'`], `kit note ${real} a`];
    return recommended(evidenceFrom("kit", [session], contract)).length;
  };
  expect([learned(doubtful), learned(plain)]).toEqual([0, 1]);
});
