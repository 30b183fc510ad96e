import { expect, test } from "vitest";
import { commandUsePage } from "../../queries/command-use.ts";
import { onOneDatabase } from "../../testing/database.ts";
import { knownTool } from "./study.ts";

const flag = (name, more = {}) => ({ name, type: "string", ...more });
const command = (path, ...params) => ({ path, complete: true, params });
const NAME = { name: "name", position: 0, required: true };
const contractWith = ({ heat = {}, studio = true, more = [] } = {}) => ({
  form: "argv",
  commands: [
    { path: "", complete: true, subcommandsComplete: true, params: [] },
    command("fire", flag("--cone", heat), flag("--quiet", { type: "switch" })),
    command("load", flag("--studio", { required: studio })),
    command("list", flag("--shelf")),
    command("move", flag("--rack")),
    command("glaze", flag("--name", { required: true })),
    command("show", NAME),
    command("plan", flag("--when", { values: ["am", "pm"] })),
    command("log"),
    command("calibrate", flag("--probe")),
    ...more,
  ],
});

const unknown = (name) => `kiln: error: unrecognized arguments: ${name}`;
const required = (name) => `kiln: error: the following arguments are required: ${name}`;
const CHORES = {
  rename: (n) => [[`fire --heat ${n}`, unknown(`--heat ${n}`)], [`fire --cone ${n}`]],
  twoNames: (n) => [[`move --shelf s${n}`, unknown(`--shelf s${n}`)], [`move --rack s${n}`]],
  places: (n) => [[`glaze blue${n}`, unknown(`blue${n}`)], [`glaze --name blue${n}`]],
  default: () => [["load", required("--studio")], ["load --studio north"]],
  build: (n) => [
    [`invoice ${n}`, "kiln: error: argument command: invalid choice: 'invoice' (choose from 'fire', 'load')"],
  ],
  explain: (n) => [
    [`plan --when 0${n}:30`, `kiln: error: argument --when: invalid choice: '0${n}:30'`],
    ["plan --help"],
    ["plan --when am"],
  ],
  shorten: () => [["log", null, "x ".repeat(6000)]],
  knows: (n) => [[`fire --cone ${n}`]],
};

/** A session for each chore and number, so that no chore's calls pass for another's retries. */
const sessions = (chores, numbers) =>
  chores.flatMap((chore) =>
    numbers.flatMap((n) =>
      CHORES[chore](n).map(([words, error, output = "ok"], at) => ({
        session: `${chore}-${n}`,
        id: `${chore}-${n}-${at}`,
        time: `2026-03-0${n}T10:0${at}:00Z`,
        command: `kiln ${words}`,
        exitCode: error ? 2 : 0,
        output: error ?? output,
      })),
    ),
  );

onOneDatabase("redesign", (sancho) => {
  const give = (contract) =>
    sancho.api("POST /contracts", {
      tool: "kiln",
      files: [{ name: "kiln.json", text: JSON.stringify(contract) }],
    });
  const redesign = () => sancho.api("GET /redesign", { tool: "kiln" });
  const ALL = Object.keys(CHORES).filter((chore) => chore !== "knows");

  test("names each kind of change with what it saves, and closes those that a new contract has", async () => {
    await give(contractWith());
    await sancho.send(sessions(ALL, [1, 2, 3, 4]));
    const { items } = await redesign();
    expect(items.map(({ kind, summary, saves }) => [kind, summary, saves.calls]).sort()).toEqual([
      ["build", "Build `invoice`.", 4],
      [
        "consistent",
        "Take `--name` one way: it is a flag in `glaze` and a positional argument in `show`.",
        4,
      ],
      ["consistent", "Use one name: it is `--shelf` in `list` and `--rack` in `move`.", 4],
      ["default", "Let `--studio` of `load` default to `north`.", 4],
      ["explain", "Make the error for `--when` in `plan` show the call that works.", 4],
      ["remove", "Stop advertising 3 commands that nobody used: `calibrate`, `list`, `show`.", 0],
      ["rename", "Rename `--cone` to `--heat`, and keep the old name working.", 4],
      ["shorten", "Shorten the results of `log`.", 0],
    ]);
    expect(items.find(({ kind }) => kind === "shorten").saves.tokens).toBe(4 * 2000);
    const rename = items.find(({ kind }) => kind === "rename");
    const pattern = (await sancho.catalog()).find(({ id }) => id === rename.patterns[0]);
    expect(rename.saves).toEqual({ calls: pattern.wasted, tokens: pattern.tokens });
    expect(rename.brief).toContain(
      '{"call":{"argv":["kiln","fire","--heat","1"]},"fix":{"argv":["kiln","fire","--cone","1"]}}',
    );
    expect(await sancho.api("GET /patterns/{id}/brief", { id: pattern.id })).toEqual({ brief: rename.brief });

    const rules = [
      { type: "alias", tool: "kiln", command: "fire", of: "param", from: "--heat", to: "--cone" },
      { type: "alias", tool: "kiln", command: "move", of: "param", from: "--shelf", to: "--rack" },
      { type: "default", tool: "kiln", command: "load", param: "--studio", value: "north" },
      { type: "reject", tool: "kiln", command: "invoice", message: "Ask the office." },
    ];
    const ids = [];
    for (const rule of rules) ids.push((await sancho.api("POST /rules", { rule })).id);
    await sancho.api("POST /rules/approve", { ids });
    await give(
      contractWith({ heat: { aliases: ["--heat"] }, studio: false, more: [command("invoice", NAME)] }),
    );
    const after = await redesign();
    expect(after.done.map(({ kind, needless }) => [kind, needless.map(({ id }) => id)]).sort()).toEqual([
      ["build", [ids[3]]],
      ["default", [ids[2]]],
      ["rename", [ids[0]]],
    ]);
    expect(after.items.map(({ kind }) => kind).sort()).toEqual([
      "consistent",
      "consistent",
      "explain",
      "remove",
      "shorten",
    ]);
  });

  test("a guess that a rule absorbs is still a guess, and a result of unknown size is not a short one", async () => {
    await give(contractWith());
    await sancho.send([...sessions(["rename", "shorten"], [1, 2, 3]), ...sessions(["knows"], [4, 5, 6, 7])]);
    const decided = (id, line, more) => ({
      ...{ id, session: id, time: "2026-03-09T10:00:00Z", catalog: "", release: 0, adapter: "wrapper" },
      ...{
        runtime: "r",
        call: { argv: line.split(" ") },
        outcome: "pass",
        steps: [],
        result: { status: "ok" },
      },
      ...more,
    });
    const mended = { outcome: "rewrite", rewritten: { argv: ["kiln", "fire", "--cone", "9", "--quiet"] } };
    const decisions = [1, 2].flatMap((n) => [
      decided(`mended-${n}`, "kiln fire --heat 9 --quiet", mended),
      decided(`unseen-${n}`, "kiln log"),
    ]);
    await sancho.api("POST /decisions", { decisions });
    expect((await redesign()).items.map(({ evidence }) => evidence)).toEqual([
      "5 sessions guessed `--heat`; 4 used `--cone` with no wrong guess.",
      expect.stringContaining("3 calls returned about 3,000 tokens each."),
    ]);
    const { commands } = await commandUsePage(sancho.context, await knownTool(sancho.db, "kiln"), {});
    expect(commands[0]).toMatchObject({
      ...{ uses: 9, firstTry: 4 },
      params: [
        { name: "--cone", uses: 9, firstTry: 4 },
        { name: "--quiet", uses: 2, firstTry: 2 },
      ],
    });
  });

  test("says nothing on thin evidence, or where more callers know the real name, and counts first tries", async () => {
    await give(contractWith());
    await sancho.send(sessions(["twoNames", "default", "build", "shorten"], [1, 2]));
    await sancho.send([...sessions(["rename"], [1, 2, 3]), ...sessions(["knows"], [4, 5, 6, 7])]);
    expect(await redesign()).toEqual({ items: [], done: [] });
    const { commands } = await commandUsePage(sancho.context, await knownTool(sancho.db, "kiln"), {});
    expect(commands[0]).toEqual({
      command: "fire",
      uses: 7,
      firstTry: 4,
      params: [
        { name: "--cone", uses: 7, firstTry: 4 },
        { name: "--quiet", uses: 0, firstTry: 0 },
      ],
    });
    await expect(sancho.api("GET /redesign", { tool: "klin" })).rejects.toThrow("no tool called klin");
  });
});
