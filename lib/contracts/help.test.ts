import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Command, Option } from "commander";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import yargs from "yargs";
import { shellInvocations } from "../calls/invocation.ts";
import { decide } from "../runtime/decide.ts";
import { contractSchema } from "../runtime/schema.ts";
import { findViolations } from "../runtime/violations.ts";
import { hasShared, sharedPath } from "../testing/shared.ts";
import { combineFragments } from "./combine.ts";
import { describedShape } from "./help/flags.ts";
import { observedFragments } from "./observed.ts";
import { probeContract } from "./probe.ts";
import { readContract } from "./read.ts";
import { contractFor } from "./subset.ts";

const tracker = resolve(import.meta.dirname, "../../examples/tracker");
const read = (tool, ...texts) =>
  readContract(
    tool,
    texts.map((text) => ({ name: "help.txt", text })),
  );
const at = (contract, path) => contract.commands.find((command) => command.path === path);
const param = (command, name) => command.params.find((known) => known.name === name);
const call = (line, output) => ({ commands: [line], output, outputSize: output.length });
const observe = (...calls) => combineFragments(observedFragments(calls).map(({ contract }) => contract));

const CLICK = `Usage: jar fill [OPTIONS] NAME

Options:
  -s, --size [small|large]  How big.  [required]
  --lid / --no-lid          Close it.
  -u, --upper / -l, --lower
  --count INTEGER
  --help                    Show this message and exit.
`;

describe("help texts", () => {
  test("click: choices, negations and types", () => {
    const fill = at(read("jar", CLICK), "fill");
    expect(fill.complete).toBe(true);
    expect(param(fill, "--size")).toMatchObject({
      aliases: ["-s"],
      values: ["small", "large"],
      required: true,
    });
    expect(fill.params.map(({ name, type }) => `${name} ${type}`)).toEqual(
      expect.arrayContaining(["--lid switch", "--no-lid switch", "--count integer"]),
    );
    expect(["--upper", "--lower"].map((name) => param(fill, name).aliases)).toEqual([["-u"], ["-l"]]);
  });

  test("click: a command may hand its arguments on, and a flag's several words are no repeats", () => {
    expect(at(read("jar", CLICK.replace("NAME", "[ARGS]...")), "fill").complete).toBeFalsy();
    const contract = read("jar", CLICK.replace("INTEGER", "INTEGER..."));
    expect(findViolations({ argv: "jar fill jam -s small --count 1 2".split(" ") }, contract)).toEqual([]);
    expect(param(at(contract, "fill"), "--count").repeats).toBeFalsy();
  });

  test("commander: a subcommand is complete only beside its parent, whose flags it takes", () => {
    const root = new Command("jar").option("--shelf <name>");
    const fill = root.command("fill").alias("f").argument("<name>").option("--lid");
    fill.addOption(new Option("--size <size>").choices(["small", "large"]));
    expect(at(read("jar", fill.helpInformation()), "fill").complete).toBeUndefined();
    const contract = read("jar", root.helpInformation(), fill.helpInformation());
    const faults = (line) => findViolations({ argv: line.split(" ") }, contract).map(({ kind }) => kind);
    expect(faults("jar f --lid jam --shelf top --size small")).toEqual([]);
    expect(faults("jar fill jam --size huge --top")).toEqual(["invalid_value", "unknown_flag"]);
    expect(faults("jar empty")).toEqual(["unknown_command"]);
  });

  test("yargs: a group lists all its commands, though its usage shows none", async () => {
    const help = await yargs(["lid"])
      .scriptName("jar")
      .command("lid", "Lids", (lid) => lid.command("list", "List lids").command("info <id>", "Show a lid"))
      .getHelp();
    const { commands } = readContract("jar", [{ name: "jar__lid.txt", text: help }]);
    expect(commands.find(({ path }) => path === "lid").subcommandsComplete).toBe(true);
  });

  test("yargs: switches, both letter cases, and an optional argument before a required one", async () => {
    const help = await yargs([])
      .scriptName("jar")
      .usage("Usage: $0 [shelf] <name>")
      .option("dry-run", {
        type: "boolean",
        describe: "Only pretend, and say at great length what would have been done",
      })
      .option("size", { alias: "s", choices: ["small", "large"] })
      .getHelp();
    const faults = (line) =>
      findViolations({ argv: line.split(" ") }, read("jar", help)).map(({ kind }) => kind);
    expect(faults("jar --dryRun jam -s small")).toEqual([]);
    expect(faults("jar jam --wet-run")).toEqual(["unknown_flag"]);
  });

  test("yargs: choices that begin at the margin and break inside a word", async () => {
    const choices = ["oil", "tyres", "brakes", "inspection", "bodywork"];
    const work = { type: "string", describe: "work to be done", demandOption: true, choices };
    const help = await yargs([]).scriptName("jar").wrap(80).option("work", work).getHelp();
    expect(help).not.toContain("bodywork");
    expect(param(at(read("jar", help), ""), "--work")).toMatchObject({ required: true, values: choices });
  });

  test("a flag's placeholder is kept where it says more than its name or type", () => {
    const help = new Command("jar").option("--every <hours>").option("--lid <lid>").option("--size <number>");
    const { params } = at(read("jar", help.helpInformation()), "");
    expect(params.flatMap(({ name, placeholder }) => (placeholder ? [name, placeholder] : []))).toEqual([
      "--every",
      "hours",
    ]);
  });

  test("a description that opens with Required still has its sentence for a summary", () => {
    expect(describedShape("Required. The jar's owner. Must exist.", [])).toMatchObject({
      summary: "Required. The jar's owner.",
      details: "Must exist.",
    });
  });

  test("hand-written help tells which flags take a value, and is never complete", () => {
    const text = `Usage: jar [OPTION]... FILE

Examples:
  jar -x a

 Modes:
  -1 ("one"), --single      once
      --colour[=WHEN]       paint
      --set=VAR[=ARG]       set
      --watch-path=...      watch
  -h,-H,--help              help
      -depth -max LEVELS -mount
`;
    const { params, complete } = at(read("jar", text), "");
    const arity = (p) => [p.name, p.optionalValue ? "optional" : (p.type ?? "unknown")];
    expect(complete).toBeUndefined();
    expect(Object.fromEntries(params.map(arity))).toMatchObject({
      "--single": "switch",
      "--colour": "optional",
      "--set": "string",
      "--watch-path": "string",
      "--help": "switch",
      "-depth": "unknown",
    });
  });

  test("any text gives a valid contract or a clear error", () => {
    const pieces = [
      ...CLICK.split(/(?<=\s)/),
      "usage: jar [-h]",
      "[",
      "]",
      "{a,b}",
      "...",
      "\n",
      "│",
      "Commands:\n",
      "\n  jar fill|f <x>",
    ];
    const texts = fc.array(fc.oneof(fc.constantFrom(...pieces), fc.string()), { maxLength: 80, size: "max" });
    const check = (text, complete) => {
      let contract = null;
      try {
        contract = readContract("jar", [{ name: "help.txt", text }], complete);
      } catch (error) {
        expect(error.message).toMatch(/^help\.txt cannot be read as a contract: it is/);
        return;
      }
      expect(contractSchema.safeParse(contract).error).toBeUndefined();
    };
    fc.assert(
      fc.property(texts, fc.boolean(), (parts, complete) => check(`Usage: jar ${parts.join("")}`, complete)),
      { seed: 4, numRuns: 500 },
    );
    for (const piece of ["[", " ", "-a ", "\n", "[a] ", "a, ", "\n  -x", "\n  jar a|b c|d"]) {
      check(`usage: jar [-h] ${piece.repeat(20_000)}`);
      check(`Usage: jar <command> ${piece.repeat(20_000)}`, true);
    }
    check(`Usage: jar\nOptions: ${"--a, ".repeat(300)}--b`);
  });

  test.skipIf(!hasShared)("shared help texts: partial lists stay partial", () => {
    const folder = sharedPath("contracts/help");
    const contract = (tool) =>
      readContract(
        tool,
        readdirSync(folder)
          .filter((name) => name.split(/__|\./)[0] === tool)
          .map((name) => ({ name, text: readFileSync(join(folder, name), "utf8") })),
      );
    for (const tool of ["git", "cargo", "gh", "npm", "docker", "go"]) {
      expect(at(contract(tool), "").subcommandsComplete, tool).toBeUndefined();
    }
    expect(param(at(contract("gh"), "issue list"), "--state").values).toEqual(["open", "closed", "all"]);
    expect(findViolations({ argv: ["vite", "serve", "src"] }, contract("vite"))).toEqual([]);
    expect(param(at(contract("rg"), ""), "--vimgrep").type).toBe("switch");
    expect(at(contract("buckets"), "create").params.map(({ name }) => name)).toEqual([
      "--quota",
      "--region",
      "NAME",
    ]);
  });
});

describe("logs", () => {
  const lines = readFileSync(join(tracker, "calls.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const calls = lines.map(({ command, output }) => call(command, output));

  test("the tracker's errors reveal a contract that condemns no working call, in any order", () => {
    const contract = observe(...calls);
    expect(at(contract, "issue").subcommandsComplete).toBe(true);
    expect(param(at(contract, "issue list"), "--project").values).toContain("Billing v2");
    const working = lines
      .filter(({ exitCode }) => exitCode === 0)
      .flatMap(({ command }) => shellInvocations(command));
    expect(working.length).toBeGreaterThan(20);
    expect(working.flatMap((invocation) => findViolations(invocation, contract))).toEqual([]);
    expect(observe(...calls.toReversed())).toEqual(contract);
  });

  test("a release's part of the contract decides as the whole does", () => {
    const contract = observe(...calls);
    const scope = { id: "r", revision: 1, tool: "tracker" };
    const rules = [
      { ...scope, type: "alias", of: "param", command: "issue list", from: "--status", to: "--state" },
      { ...scope, id: "s", type: "reject", command: "issue list", strict: true, message: "No." },
      { ...scope, id: "t", type: "alias", of: "command", from: "issue show", to: "issue view" },
    ];
    const decisions = (known) => {
      const bundle = {
        format: 1,
        catalog: "c",
        release: 1,
        tools: [{ name: "tracker", contract: known }],
        rules,
      };
      return lines.map(({ command }) => decide(bundle, { line: command }));
    };
    const subset = contractFor(contract, rules);
    expect(at(subset, "issue update").params).toBeUndefined();
    expect(decisions(subset)).toEqual(decisions(contract));
    expect(decisions(subset).map(({ outcome }) => outcome)).toContain("reject");
  });

  test("help that was cut at any line is complete only if it lists every flag", () => {
    const help = execFileSync("python3", [join(tracker, "tracker"), "issue", "list", "--help"], {
      encoding: "utf8",
    });
    const all = at(read("tracker", help), "issue list").params.length;
    const rows = help.split("\n");
    const seen = rows.map((_, n) =>
      at(observe(call("tracker issue list -h | head", `${rows.slice(0, n + 1).join("\n")}\n`)), "issue list"),
    );
    expect(seen[0].complete).toBeUndefined();
    expect(new Set(seen.filter((command) => command.complete).map(({ params }) => params.length))).toEqual(
      new Set([all]),
    );
    expect(at(observe(call("jar fill --help | head -7", CLICK)), "fill").complete).toBeUndefined();
    expect(at(observe(call("jar fill --help | head -40", CLICK)), "fill").complete).toBe(true);
    expect(at(observe(call("jar fill --help", CLICK)), "fill").complete).toBe(true);
  });

  test("a file that quotes help reveals nothing", () => {
    expect(observedFragments([call("cat README.md", CLICK), call("less notes", CLICK)])).toEqual([]);
  });

  test("choices come from the error where the usage hides them", () => {
    const script = `import argparse
p = argparse.ArgumentParser(prog="jar")
s = p.add_subparsers(metavar="COMMAND", required=True)
s.add_parser("fill"); s.add_parser("empty")
p.parse_args(["x"])`;
    const contract = observe(
      call("jar x", spawnSync("python3", ["-c", script], { encoding: "utf8" }).stderr),
    );
    expect(contract.commands.map(({ path }) => path)).toEqual(["", "empty", "fill"]);
  });
});

describe("probe", () => {
  test("walks a real program with --help alone", async () => {
    const runs = [];
    const { tool, contract } = await probeContract(["python3", join(tracker, "tracker"), "issue"], {
      onCommand: (argv) => runs.push(argv.slice(3).join(" ")),
    });
    expect(tool).toBe("tracker");
    expect(runs).toEqual(
      ["", "list ", "view ", "create ", "update ", "archive "].map((path) => `${path}--help`),
    );
    expect(param(at(contract, "issue create"), "--title").required).toBe(true);
  }, 30_000);

  test("runs no command whose synopsis it has, and gives the program no input", async () => {
    const help = "Usage:\n  jar lid smash <id>\n  jar fill [options]";
    const script = `[ -c /dev/stdin ] && echo '${help}'`;
    const runs = [];
    await probeContract(["sh", "-c", script, "jar"], {
      tool: "jar",
      onCommand: (argv) => runs.push(argv.slice(4).join(" ")),
    });
    expect(runs).toEqual(["--help", "fill --help"]);
  });

  test("gives up on a program that hangs, and names one that is missing", async () => {
    const folder = mkdtempSync(join(tmpdir(), "sancho-probe-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, "hang.js"), "setInterval(() => {}, 1000)");
    await expect(
      probeContract([process.execPath, join(folder, "hang.js")], { timeoutMs: 200 }),
    ).rejects.toThrow("printed no help text. It was stopped after 0.2 seconds.");
    await expect(probeContract([process.execPath, "-e", "throw Error('no store')", "--"])).rejects.toThrow(
      "It printed: Error: no store",
    );
    await expect(probeContract([join(folder, "none")])).rejects.toThrow("no such program");
  });
});

test.each([
  ["one of: fast, slow or 'auto'", { values: ["fast", "slow", "auto"] }],
  ["Speed. Valid values are fast|slow (default: fast)", { values: ["fast", "slow"] }],
  ["one of fast, slow, etc.", {}],
  ["one of fast, slow or a number", {}],
  ["a speed; may be repeated", { repeats: true }],
])("the description %j", (text, facts) => {
  const { summary, details, ...read } = describedShape(text, []);
  expect(read).toEqual(facts);
  expect([summary, details].filter(Boolean).join(" ")).toBe(text);
});
