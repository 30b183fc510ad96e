import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { diagnose, json, shell, verdict } from "../testing/diagnosis.ts";
import { patternCategory } from "./category.ts";
import { patternKey } from "./fingerprint.ts";

const knowing = (contract) => ({ contractOf: () => contract });
const firstMistake = (call, knowledge) => diagnose([call], knowledge)[0].mistakes[0];

describe("with a contract", () => {
  const params = [
    { name: "glaze", type: "string", required: true },
    { name: "count", type: "integer" },
  ];
  const server = (complete) => knowing({ form: "json", commands: [{ path: "fire", params, complete }] });
  const flags = [
    { name: "--cone", type: "integer" },
    { name: "--glaze", aliases: ["-g"], values: ["gloss", "satin"] },
  ];
  const program = knowing({
    form: "argv",
    commands: [
      { path: "", subcommandsComplete: true },
      { path: "fire", params: flags, complete: true },
    ],
  });

  test("finds a key that the server dropped in silence, unless the contract may be partial", () => {
    const call = json("fire", { glaze: "satin", limit: 2 });
    expect(firstMistake(call, server(true))).toMatchObject({
      token: "limit",
      silent: true,
      cost: { tokens: 0 },
    });
    expect(verdict(call, server(false))).toBe("");
  });

  test("names the mistake behind an error that names nothing", () => {
    expect(verdict(json("fire", { glaze: "satin", count: "2" }, "Error: boom"), server(true))).toBe(
      "wrong_type count",
    );
  });

  test("overrules a guess at the parameter behind a bare type error", () => {
    const call = json(
      "fire",
      { glaze: "12", count: "two" },
      "'<' not supported between instances of 'str' and 'int'",
    );
    expect(verdict(call)).toBe("wrong_type glaze");
    expect(verdict(call, server(true))).toBe("wrong_type count");
  });

  test("counts a wrong name once", () => {
    expect(verdict(json("fire", { finish: "satin" }, "'glaze' is a required property"), server(true))).toBe(
      "unknown_param finish",
    );
  });

  test("finds what the parser did not get to", () => {
    const call = shell(
      "kiln fire --cone high -g matte",
      "kiln fire: error: argument --cone: invalid int value: 'high'",
    );
    expect(verdict(call, program)).toBe("wrong_type --cone, invalid_value matte -g");
    expect(diagnose([call], program)[0].mistakes[1].fingerprint.param).toBe("--glaze");
  });

  test("does not condemn a line that worked", () => {
    expect(verdict(shell("kiln fire --hidden"), program)).toBe("");
  });

  test("only a complete list with nothing like it makes an operation impossible", () => {
    const unknown = (word) => shell(`kiln ${word}`, `error: unknown command '${word}'`);
    expect(firstMistake(unknown("paint")).category).toBe("invented");
    expect(firstMistake(unknown("paint"), program).category).toBe("impossible");
    expect(firstMistake(unknown("fires"), program).category).toBe("naming");
    expect(patternCategory((category) => ({ impossible: 2, naming: 1 })[category] ?? 0)).toBe("naming");
    expect(patternCategory((category) => ({ invented: 2, impossible: 1 })[category] ?? 0)).toBe("impossible");
  });
});

describe("patterns", () => {
  const keyOf = (line, error) => patternKey(firstMistake(shell(line, `error: ${error}`)).fingerprint);
  const value = (word) => keyOf(`kiln list --state ${word}`, `invalid value '${word}' for '--state <S>'`);

  test("one wrong flag is one pattern, but a missing one keeps its command", () => {
    const flag = (verb) => keyOf(`kiln pot ${verb} --all`, "unknown option '--all'");
    const lacking = (verb) => keyOf(`kiln pot ${verb}`, "missing required argument 'id'");
    expect(flag("list")).toBe(flag("delete"));
    expect(lacking("view")).not.toBe(lacking("delete"));
  });

  test("words tell mistakes apart, and letter case and ids do not", () => {
    expect(value("Done")).toBe(value("done"));
    expect(value("done")).not.toBe(value("open"));
    expect(value("P-12")).toBe(value("3fa85f64"));
  });

  test.for([
    ["git -C repo checkout main", "checkout"],
    ["gh run list", "run list"],
    ["npm run build", "run"],
    ["kiln pot view teapot", "pot view"],
    ["kiln teapot", ""],
    ["cd a && cat list", ""],
  ])("the command of `%s` is %j", ([line, command]) => {
    expect(diagnose([shell(line)])[0].command).toBe(command);
  });
});

test("ordinary failures share a signature, which can be promoted", () => {
  const failure = (file, line) =>
    shell(
      "cargo build",
      `Compiling\nsrc/${file}.rs:${line}:5: error[E0425]: cannot find function \`flock\``,
      101,
    );
  const [a, b] = diagnose([failure("a", 12), failure("b", 340)]).map((diagnosis) => diagnosis.failure);
  expect(a.signature).toBe("<path>: error[E0425]: cannot find function `flock`");
  expect(b.signature).toBe(a.signature);
  const [promoted] = diagnose([failure("a", 1)], { contractOf: () => undefined, isPromoted: () => true });
  expect(promoted).toMatchObject({
    failure: null,
    mistakes: [{ kind: "other", fingerprint: { detail: a.signature } }],
  });
});

test("a cancelled call is neither a mistake nor a failure", () => {
  const call = { ...shell("kiln --x", "error: unknown option '--x'"), status: "cancelled" };
  expect(diagnose([call])[0]).toMatchObject({ mistakes: [], failure: null });
});

const PIECES = [
  ..."error: |unknown option |invalid value |Usage: |must be |Required| at |one of |bash: |kiln|--a|-b|__proto__".split(
    "|",
  ),
  ...[
    "'",
    '"',
    "`",
    "\\",
    "\n",
    " ",
    ": ",
    ", ",
    "{",
    "}",
    "[",
    "]",
    "(",
    "│",
    '{"message":',
    "…[cut 9]…",
    "1",
  ],
];
const text = fc.array(fc.constantFrom(...PIECES), { maxLength: 40 }).map((pieces) => pieces.join(""));

test("any call with any output gets one diagnosis", () => {
  fc.assert(
    fc.property(text, text, fc.jsonValue({ maxDepth: 2 }), (line, output, input) => {
      expect(diagnose([shell(line, output), json("t", input, output), shell(`kiln ${line}`)])).toHaveLength(
        3,
      );
    }),
    { seed: 1, numRuns: 400 },
  );
});

test("long runs of one piece do not make a pattern backtrack for ever", { timeout: 30_000 }, () => {
  for (const piece of [...PIECES, "a", "a ", "a: ", "a.", "-a "]) {
    const run = piece.repeat(8000 / piece.length);
    const calls = [
      shell(`kiln --a '${run}'`, `error: invalid ${run}\n${run}`),
      json("t", { a: run }, `${run}\nerror: ${run}`),
    ];
    expect(diagnose(calls)).toHaveLength(2);
  }
});
