import { groupBy } from "../../memo.ts";
import { isWithin, spellings } from "../../runtime/commands.ts";
import type { CommandContract, Param } from "../../runtime/contract.ts";
import { type Row, rowsOf, startsWithFlag, summaryOf } from "./lines.ts";
import type { Entry, Overview } from "./overview.ts";
import type { HelpPage } from "./page.ts";
import { describedFlags, flagsOf, mentionedFlags, positionalsOf } from "./params.ts";
import { listedCommands } from "./subcommands.ts";
import { readSynopsis, standsForCommand } from "./usage.ts";

const ANY_ARGUMENTS: Param = { name: "args", position: 0, repeats: true };

/** `forms` are all of one command. `shared` are the page's own rows, of which it takes those that speak of it. */
function paramsOf(forms: readonly Entry[], shared: readonly Row[], style: string): Param[] {
  const named = new Set(forms.flatMap(({ words }) => words.join(" ").match(/(?<![\w-])--?\w[\w-]*/g) ?? []));
  const path = forms[0]?.path.join(" ") ?? "";
  const isHeaded = ({ heading }: Row): boolean =>
    ` ${heading.toLowerCase().replace(/[^\w-]+/g, " ")} `.includes(` ${path} `);
  const own = [...forms.flatMap(({ rows }) => rows), ...shared.filter(isHeaded)];
  const known = describedFlags(own, style).flatMap(spellings);
  // "Required" in a shared row may be said of another command.
  const borrowed = shared
    .filter((row) =>
      row.first
        .split(/ {2}/)[0]
        ?.split(/[^\w-]+/)
        .some((name) => named.has(name) && !known.includes(name)),
    )
    .map((row) => ({ ...row, first: row.first.replace(/required/gi, "needed") }));
  const rows = [...own, ...borrowed];
  const synopses = forms.map(({ words }) => readSynopsis(words, style, describedFlags(rows, style)));
  return [...flagsOf(rows, synopses, style), ...positionalsOf(synopses, [], style)];
}

/** The page of a hand-written overview. Its own flags may be meant for any of its commands. */
export function pageOfOverview(
  overview: Overview,
  lines: readonly string[],
  program: string | null,
  style: string,
  whole: boolean,
): HelpPage {
  const { path, others, hasGap } = overview;
  const entries = overview.entries.filter((entry) => entry.path.length > 0);
  const own = overview.entries.filter((entry) => entry.path.length === 0);
  const complete = style === "vouched" && whole;
  const rows = rowsOf(others);
  // `kiln <command> --help` and `kiln help <command>` say that the commands' own pages hold more.
  const pointsOn = others.some(
    (line) =>
      !startsWithFlag(line.trim()) &&
      /\bhelp\b(?![\]|)])/.test(line) &&
      /command|cmd|action|verb|task/i.test(line),
  );
  const showsArguments = entries.some(({ words }) =>
    words.some((word) => !/^\[?-|^\[(options|flags)/i.test(word)),
  );
  const byPath = groupBy(entries, (entry) => entry.path.join(" "));
  const groups = new Set(
    entries.flatMap((entry) => entry.path.map((_, at) => entry.path.slice(0, at).join(" "))),
  );
  const within = (below: string): string => [...path, below].join(" ").trim();

  const commands = [...byPath].map(([below, forms]): CommandContract => {
    const params = paramsOf(forms, rows, style);
    const isGroup =
      groups.has(below) || params.some(({ name }) => /^(sub)?(command|cmd)$|^action$/i.test(name));
    const isBare = !showsArguments && params.every(({ position }) => position === undefined);
    return {
      path: within(below),
      aliases: forms.flatMap(({ aliases }) => aliases),
      summary: summaryOf(forms[0]?.description),
      params:
        isBare && complete ? [...params, ANY_ARGUMENTS] : params.length > 0 || complete ? params : undefined,
      complete: complete && !isGroup && !pointsOn,
      subcommandsComplete:
        complete && !hasGap && groups.has(below) && params.every(({ position }) => position === undefined),
    };
  });
  const implied = [...groups]
    .filter((below) => below !== "" && !byPath.has(below))
    .map(
      (below): CommandContract =>
        complete
          ? { path: within(below), params: [], complete, subcommandsComplete: !hasGap }
          : { path: within(below) },
    );

  const bare = listedCommands(rows, others, program ?? "", path)
    .filter((child) => !byPath.has(child.path) && !groups.has(child.path))
    .map((child) => ({ ...child, path: within(child.path) }));

  const synopses = own.map(({ words }) => readSynopsis(words, style, describedFlags(rows, style)));
  const described = flagsOf([...rows, ...own.flatMap((entry) => entry.rows)], synopses, style);
  // Beside commands, an argument cannot be told from a wrong command.
  const closed =
    complete && synopses.every(({ positionals: [first] }) => !first || standsForCommand(first.name));
  const theirs = commands.flatMap((command) => command.params ?? []);
  const taken = new Set(theirs.map(({ name }) => name));
  const mentioned = complete
    ? [...mentionedFlags(others, described), ...mentionedFlags(lines, [...described, ...theirs])]
    : [];
  const params = [...described, ...mentioned].map((flag) => ({
    ...flag,
    // Rules are foreseen from a description, which is wanted only where the flag surely belongs.
    ...(taken.has(flag.name) && { summary: undefined, details: undefined, placeholder: undefined }),
    required: false,
    inherited: complete,
  }));
  const isInFull = ({ named, words }: Entry): boolean =>
    !pointsOn &&
    (named || showsArguments) &&
    !words.some((word) => /option|flag|command|\bargs?\b/i.test(word));
  const inFull = [...groups, ...byPath.keys()].filter((below) =>
    entries.every((entry) => !isWithin(entry.path.join(" "), below) || isInFull(entry)),
  );
  return {
    inFull: inFull.map(within),
    style,
    program,
    command: { path: path.join(" "), params, complete: closed, subcommandsComplete: closed && !hasGap },
    children: [...implied, ...commands, ...bare],
  };
}
