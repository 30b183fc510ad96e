import { takesCommas } from "../../lexicon/prose.ts";
import { SPILL, spellings } from "../../runtime/commands.ts";
import type { Param } from "../../runtime/contract.ts";
import { describedShape, flagNamed, readFlag } from "./flags.ts";
import { type Row, startsWithFlag } from "./lines.ts";
import type { Synopsis } from "./usage.ts";

function uniqueFlags(flags: readonly Param[]): Param[] {
  const seen = new Map<string, Param>();
  for (const flag of flags) {
    const known = spellings(flag).flatMap((name) => seen.get(name) ?? [])[0];
    if (!known) for (const name of spellings(flag)) seen.set(name, flag);
    if (!known) continue;
    // Two sections describe it, each perhaps for another command.
    if ((known.type === "switch") !== (flag.type === "switch")) delete known.type;
    if (String(known.values) !== String(flag.values)) delete known.values;
  }
  return [...new Set(seen.values())];
}

/** Yargs and cac read `--dry-run` and `--dryRun` as one flag. */
function inBothCases(flag: Param): Param {
  const camel = flag.name.replace(/(?<=\w)-([a-z])/g, (_, letter: string) => letter.toUpperCase());
  const kebab = flag.name.replace(/(?<=[a-z])[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
  return { ...flag, ...flagNamed([...spellings(flag), camel, kebab]) };
}

export const describedFlags = (rows: readonly Row[], style: string): Param[] =>
  rows
    .filter((row) => startsWithFlag(row.first) && !/^examples?\b/i.test(row.heading))
    .flatMap((row) => readFlag(row, style))
    .map((flag) => (style === "yargs" || style === "cac" ? inBothCases(flag) : flag));

export function flagsOf(rows: readonly Row[], synopses: readonly Synopsis[], style: string): Param[] {
  const listed = describedFlags(rows, style);
  // npm gives its synopsis of flags under a heading, and leaves the values out of the rows.
  const bracketed = rows.filter((row) => row.heading.startsWith("[-")).length > 0;
  const isInAll = ({ name }: Param): boolean =>
    synopses.every(({ flags }) => flags.some((flag) => flag.name === name && flag.required));
  const inUsage = synopses
    .flatMap((synopsis) => synopsis.flags)
    .map((flag) => (style === "vouched" ? { ...flag, required: isInAll(flag) } : flag));
  const byName = new Map(listed.flatMap((flag) => spellings(flag).map((name) => [name, flag] as const)));
  for (const flag of inUsage) {
    const row = byName.get(flag.name);
    if (row && style === "vouched") {
      row.required ||= flag.required;
      row.values ??= takesCommas(row) ? undefined : flag.values;
      if (row.type === "switch" || !row.type) row.type = flag.type;
    }
    if (!row || !(style === "argparse" || bracketed)) continue;
    const { name, aliases, type, repeats, ...facts } = flag;
    Object.assign(row, facts, bracketed && repeats && { repeats }, {
      type: row.type === "integer" ? row.type : type,
    });
  }
  return uniqueFlags([...listed, ...inUsage.filter((flag) => !byName.has(flag.name))]);
}

export function positionalsOf(synopses: readonly Synopsis[], rows: readonly Row[], style: string): Param[] {
  const [first] = synopses;
  const exact = synopses.length === 1 && !["other", "cobra", "go"].includes(style);
  const described = rows.filter((row) => /^(arguments|positionals)/i.test(row.heading));
  const params = (synopses.length === 1 ? (first?.positionals ?? []) : []).map((param, at, all): Param => {
    // In `[a] b`, which word is which depends on how many there are.
    const shifts = all.some((other, n) => !other.required && all[n + 1]?.required && n <= at + 1);
    if (!exact || shifts) return { name: param.name, position: param.position, repeats: param.repeats };
    const row = described.find((row) => row.first.split(" ")[0]?.replace(/[<>[\].]/g, "") === param.name);
    return { ...(row && describedShape(row.first.replace(/^\S+/, ""), row.rest)), ...param };
  });
  // A hand-written usage line need not name every argument, and a flag may take several words.
  const open = !exact && style !== "other";
  const spills = first?.flags.some((flag) => flag.repeats) || rows.some(takesSeveral);
  if (!(open || (exact && spills)) || params.some((param) => param.repeats)) return params;
  return [...params, { name: open ? "args" : SPILL, position: params.length, repeats: true }];
}

function takesSeveral({ first }: Row): boolean {
  return startsWithFlag(first) && /\.\.\.[>\]]|(>|^\S+(, \S+)* [A-Z]+)\.\.\.|> <|\[array\]/.test(first);
}

/** The flags that only an example or a sentence names. */
export function mentionedFlags(lines: readonly string[], known: readonly Param[]): Param[] {
  const names = new Set(lines.join(" ").match(/(?<=^|[\s[(`'"|/])(--[a-z][\w-]*\w|-[A-Za-z])(?![\w-])/g));
  for (const name of known.flatMap(spellings)) names.delete(name);
  return [...names].map((name) => ({ name }));
}
