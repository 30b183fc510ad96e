import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readOwnCalls } from "../logs/own-calls.ts";
import { ARGV_ERRORS, JSON_ERRORS } from "../testing/errors.ts";
import { PARSER_WORDINGS } from "./argv/dialects/index.ts";
import { readings } from "./argv/message.ts";
import { VALIDATOR_WORDINGS } from "./json/dialects/index.ts";
import { diagnoseSession } from "./session.ts";
import { plainLines } from "./text.ts";
import { sayingsIn } from "./wording.ts";

const steps = (length) => Array.from({ length }, (_, at) => `step ${at} of the run went well`).join("\n");
const buried = (output, lines) => `${steps(lines)}\n${output}\n\n${steps(lines)}`;

/** Through the reader, so that the output is trimmed as an import trims it. */
const found = (record) =>
  diagnoseSession(readOwnCalls([record]).calls)[0].mistakes.map(({ kind, token }) => `${kind} ${token}`);

const texts = (output) => plainLines(output).flatMap((line) => readings(line).map(({ text }) => text));
const speaks = (dialect, output) => texts(output).some((text) => sayingsIn(dialect, text).length > 0);

describe.for([
  ["argv", PARSER_WORDINGS, ARGV_ERRORS],
  ["json", VALIDATOR_WORDINGS, JSON_ERRORS],
])("%s", ([form, all, samples]) => {
  const files = readdirSync(new URL(`${form}/dialects`, import.meta.url)).filter(
    (name) => name !== "index.ts",
  );
  test.for(files)("%s is in use, and has a sample", async (file) => {
    const [dialect] = Object.values(await import(`./${form}/dialects/${file.slice(0, -3)}.ts`));
    expect(all).toContain(dialect[0]);
    expect(samples.some(([, output]) => speaks(dialect, output))).toBe(true);
  });
});

const worded = ARGV_ERRORS.filter(
  ([, output]) => speaks(PARSER_WORDINGS, output) || /sh:|^\(eval/.test(output),
);

describe.for(worded)("%s", ([command, output]) => {
  const plain = found({ command, output, exitCode: 2 });

  test("is found behind a pipe", () => {
    expect(found({ command: `${command} 2>&1 | tail -5`, output, exitCode: 0 })).toEqual(plain);
  });

  test("is found in long output", () => {
    expect(found({ command: `./prepare; ${command}`, output: buried(output, 400), exitCode: 2 })).toEqual(
      plain,
    );
  });

  // Where the complaint names nothing that the call holds, it may as well be a line of what `./report` printed.
  if (plain[0].startsWith("missing_required") || output.startsWith("accepts")) return;
  test("is found in long output that ends well", () => {
    expect(found({ command: `${command}; ./report`, output: buried(output, 90), exitCode: 0 })).toEqual(
      plain,
    );
  });
});

test.for(JSON_ERRORS.filter(([, output]) => speaks(VALIDATOR_WORDINGS, output)))(
  "%j: %s is found in long output",
  ([input, output]) => {
    const call = { server: "garden", tool: "plant", input, isError: true };
    expect(found({ ...call, output: buried(output, 400) })).toEqual(found({ ...call, output }));
  },
);

test.for(["timeout", "gtimeout", "sudo", "nice"])("the launcher %s can refuse a flag of its own", (name) => {
  const call = {
    command: `${name} --bogus 5 ls`,
    output: `${name}: unrecognized option '--bogus'`,
    exitCode: 1,
  };
  expect(found(call)).toEqual(["unknown_flag --bogus"]);
});

test("an unmarked result that may be others' text is a mistake only if it refuses a key of the call", () => {
  const answered = (tool, output) =>
    found({ server: "garden", tool, input: { soil: "clay" }, output, isError: false });
  expect(answered("search_beds", 'Error: Invalid arguments: Unrecognized key: "soil"')).toEqual([
    "unknown_param soil",
  ]);
  expect(answered("plant", '{"soil": ["Unknown field."]}')).toEqual(["unknown_param soil"]);
  expect(answered("search_beds", 'Error: Invalid arguments: Unrecognized key: "shade"')).toEqual([]);
  expect(answered("search_beds", "Error: 'bed' is a required property")).toEqual([]);
  expect(answered("search_beds", 'notes.txt: Unrecognized key: "soil"')).toEqual([]);
});

test("long output is kept as help only where help was asked for", () => {
  const kept = (command) =>
    readOwnCalls([{ command, output: steps(900), exitCode: 0 }]).calls[0].output.length;
  for (const command of [
    "kiln fire --help",
    "kiln -h | cat",
    "kiln fire help",
    "ssh shed 'kiln --help'",
    "man kiln",
  ])
    expect(kept(command)).toBe(steps(900).length);
  for (const command of ["df -h", "psql -h db -c x", "grep help notes.txt", "git commit -m 'add help text'"])
    expect(kept(command)).toBeLessThan(1200);
});
