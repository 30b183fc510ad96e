import { expect, test } from "vitest";
import { foreseeRules } from "../../rules/foresee/propose.ts";
import { decide } from "../../runtime/decide.ts";
import { findViolations } from "../../runtime/violations.ts";
import { readContract } from "../read.ts";

const read = (text, complete = true) => readContract("kiln", [{ name: "help.txt", text }], complete);
const faults = (contract, line) =>
  findViolations({ argv: ["kiln", ...line.split(" ")] }, contract).map(
    ({ kind, token }) => `${kind} ${token}`,
  );

const LAYOUTS = {
  "a synopsis on each row": `kiln - pottery firings

Usage: kiln <command> [options]

Commands:
  batch list|ls [--state cold|firing]           List batches
  batch add <name> --temperature <c> [--dry]    Add a batch
  door open|close                               Work the door

Global options:
  -s, --studio <name>   Which studio

Examples:
  kiln batch add bisque --temperature 950 --quiet
`,
  "a usage for each command": `Usage:
  kiln batch list [--state=<s>]    # List batches (alias: ls)
  kiln batch add <name> --temperature=<c>
                 [--dry]
  kiln door (open|close)
  kiln (-h | --help)

Options:
  --state=<s>          Which ones: cold|firing [default: cold]
  -s, --studio=<name>  Which studio. It is silent with --quiet.
`,
  "descriptions and flags beneath": `Usage: kiln batch add NAME
           Add a batch.
           --temperature C   How hot (required)
           --dry             Only check
       kiln batch list, ls
           List batches.
           --state <cold|firing>
       kiln door open
       kiln door close

Every command takes --studio NAME (or -s) and --quiet.
`,
  "groups, and options by command": `USAGE
  kiln [-s STUDIO] ACTION

FIRING
  batch            Batches
    list (ls)      List batches
    add   <name>   Add a batch
  door             The door
    open           Open it
    close          Close it

Options for batch add:
  --temperature <c>   How hot (required)
  --dry               Only check

Options for batch list:
  --state <s>         Which ones (cold | firing)

Global options:
  -s, --studio <name>
  --quiet
`,
};

test.for(Object.entries(LAYOUTS))("hand-written help that is said to be complete: %s", ([, text]) => {
  const contract = read(text);
  expect(contract.commands.map(({ path }) => path)).toEqual([
    ...["", "batch", "batch add", "batch list"],
    ...["door", "door close", "door open"],
  ]);
  for (const valid of [
    "batch ls --state cold --quiet",
    "-s a batch add b --temperature=9 --dry",
    "door close",
  ])
    expect(faults(contract, valid)).toEqual([]);
  expect(faults(contract, "batch list --state warm --limit")).toEqual([
    "invalid_value warm",
    "unknown_flag --limit",
  ]);
  expect(faults(contract, "batch add a b")).toEqual([
    "unexpected_argument b",
    "missing_required --temperature",
  ]);
  expect(faults(contract, "door slam")).toEqual(["unknown_command slam"]);
});

test.for(Object.entries(LAYOUTS))("otherwise it condemns no name: %s", ([, text]) => {
  const contract = read(text, false);
  const add = contract.commands.find(({ path }) => path === "batch add");
  expect(add.params.map(({ name }) => name)).toEqual(expect.arrayContaining(["--temperature", "--dry"]));
  for (const line of ["batch list --limit 3 --state warm", "door slam", "shelf list"])
    expect(faults(contract, line)).toEqual([]);
});

test("its mistakes are forgiven and foreseen as a generated help's are", () => {
  const contract = read(LAYOUTS["a synopsis on each row"]);
  const evidence = { tool: "kiln", contract, mistakes: [], working: [] };
  const rules = foreseeRules(evidence, { approved: [], learned: [], dropped: [] })
    .filter(({ assessment }) => assessment.recommended)
    .map(({ rule }, at) => ({ ...rule, id: `r${at}`, revision: 1 }));
  const bundle = { format: 1, catalog: "c", release: 1, tools: [{ name: "kiln", contract }], rules };
  const mended = (line) => decide(bundle, { argv: line.split(" ") }).argv.join(" ");
  expect(mended("kiln batch create a --temp 9")).toBe("kiln batch add a --temperature 9");
  expect(mended("kiln batches list --status Cold")).toBe("kiln batch list --state cold");
});

test("a placeholder, a sentence or a choice that stands for any value is not taken at its word", () => {
  const contract = read(`Usage: kiln [options] command
       kiln fire batch1 [batch2 ...]
       kiln cool --shelf <id|all> | --sort <name|date>
       kiln [--quiet] <file>

Options:
  --engine E
        which one is used, if
        both --a and --b are given, is not defined
`);
  expect(contract.commands.map(({ path }) => path)).toEqual(["", "cool", "fire"]);
  for (const valid of ["fire a b c", "cool --shelf 7", "cool --sort date", "notes.txt"])
    expect(faults(contract, valid)).toEqual([]);
  expect(faults(contract, "cool --sort size")).toEqual(["invalid_value size"]);
});

test("the word after a flag that takes a value is no argument", () => {
  const [fire] = read("Usage: kiln fire --cone N\n\nOptions:\n  --cone N   How hot\n", false).commands;
  expect(fire.params.map(({ name }) => name)).toEqual(["--cone"]);
});

test("aliases in a note, and a description one space from its synopsis", () => {
  const contract = read(`Usage: kiln COMMAND

What a potter needs.

  fire <batch> [--cone <n>] Fire a batch
  list                      List batches

Aliases: f = fire
`);
  expect(["f b --cone 6", "glaze"].flatMap((line) => faults(contract, line))).toEqual([
    "unknown_command glaze",
  ]);
});

test.for([
  "Usage: kiln <command>\n\nCommands:\n  fire <b>  Fire\n  cool down the whole kiln\n  list  List\n",
  "Usage: kiln <command>\n\nCommands:\n  fire <b>  Fire\n  list  List\n\nAliases are the first letters.\n",
  "Usage: kiln <command>\n\nThe commands are fire, cool and list.\n",
  "Usage: kiln <command>\n\nCommands:\n  fire <b>  Fire\n  cool  Cool\n\nSee 'kiln <command> --help'.\n",
])("a page that may hold more than was read stays open: %j", (text) => {
  expect(faults(read(text), "cool a b")).toEqual([]);
});

test.for([
  "Usage: kiln <command>\n\nCommand: fire <b>   Fire\n         list       List\n\nOptions: -q, --quiet   Hush\n",
  "kiln, for potters\n\n  fire <b> [-q, --quiet]   Fire\n  list            List\n",
  "kiln <command> [options]\n\n  fire <b>  Fire\n    -q      Hush\n\n  list      List\n",
  "usage: kiln command\n\nwhere it is one of:\n  fire (f) B : Fire, with -q in silence\n  list : List\n",
])("a list may begin on its heading's line, or have none: %j", (text) => {
  expect(["fire b -q", "glaze"].flatMap((line) => faults(read(text), line))).toEqual([
    "unknown_command glaze",
  ]);
});
