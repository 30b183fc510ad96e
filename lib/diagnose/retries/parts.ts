import type { Invocation } from "../../calls/invocation.ts";
import { asText } from "../../calls/json.ts";
import { programIs } from "../../lexicon/programs.ts";
import { perObject } from "../../memo.ts";
import { readArguments } from "../../runtime/arguments.ts";
import { guessPath } from "../command-path.ts";
import { entriesOf } from "../json/paths.ts";

/** A flag or key with its value; a positional argument has no name, and a switch no value. */
export interface Part {
  name: string | null;
  value: string | null;
}

/** An invocation in the terms by which two are compared. */
export interface Parts {
  path: string[];
  parts: Part[];
}

const MAX_PARTS = 80;
const MAX_VALUE = 400;

function read(invocation: Invocation): Parts {
  if (!("argv" in invocation)) {
    const leaves = entriesOf(invocation.input).filter(
      ({ value }) => typeof value !== "object" || value === null,
    );
    const parts = leaves.map(({ keys, value }) => ({ name: keys.join("."), value: asText(value) }));
    return { path: [invocation.name], parts };
  }
  const path = guessPath(invocation);
  const { flags, positionals } = readArguments(invocation.argv);
  // The script that `npm run` names is as good as a subcommand.
  const script =
    path.join() === "run" &&
    programIs(invocation.tool, "scriptRunner") &&
    invocation.argv[invocation.argv.indexOf("run") + 1];
  const skipped = [...path];
  if (script) path.push(script);
  const operands = positionals.filter(({ value }) => !(value === skipped[0] && skipped.shift()));
  const parts = [...flags, ...operands.map((operand) => ({ ...operand, name: null }))].sort(
    (a, b) => a.index - b.index,
  );
  return { path, parts };
}

export const partsOf = perObject((invocation: Invocation): Parts => {
  const { path, parts } = read(invocation);
  const short = parts
    .slice(0, MAX_PARTS)
    .map(({ name, value }) => ({ name, value: value?.slice(0, MAX_VALUE) ?? null }));
  return { path, parts: short };
});

/** Whether a part is the flag or key `name`, or lies inside it. */
export const isWithin = (part: Part, name: string | null | undefined): boolean =>
  typeof name === "string" && part.name !== null && (part.name === name || part.name.startsWith(`${name}.`));
