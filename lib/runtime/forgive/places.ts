import { formOf } from "../../lexicon/forms.ts";
import { IDENTIFIERS, mayMean, subjectsOf } from "../../lexicon/shortenings.ts";
import { kindOf, senseOf, verbOf, verbOfCommand } from "../../lexicon/verbs.ts";
import { stemsIn, undashed } from "../../lexicon/words.ts";
import { type Flag, looksLikeFlag, nodeAt, takesValue } from "../arguments.ts";
import { type CommandNode, pathWords, spellings } from "../commands.ts";
import type { Param } from "../contract.ts";
import type { CommandLine } from "../parse/command-line.ts";
import { newWord, removeFlags, valueWord, type Word } from "../serialize/words.ts";
import type { Certainty, Mend, Policy } from "./mend.ts";
import { lists, respelledParams } from "./names.ts";

// Words of a command line that are right, but stand in the wrong place.

type Mends = Mend<readonly Word[]>[];

/** An option of a command above, given after the subcommand: `deploy list --profile api`. */
export function optionAbove({ words, read }: CommandLine, flag: Flag, { contract }: Policy): Mends {
  return read.pathIndices.flatMap((place) => {
    const param = place < flag.index ? nodeAt(read, place, contract).flags.get(flag.name) : undefined;
    // Either would end the program before the subcommand runs.
    const stops = param && spellings(param).some((name) => name === "--version" || name === "--help");
    if (!param || stops || flag.offset !== null) return [];
    const valued = flag.valueIndex === flag.index + 1 && takesValue(param) !== false;
    const own = words.slice(flag.index, flag.index + (valued ? 2 : 1));
    const next = words.toSpliced(flag.index, own.length).toSpliced(place, 0, ...own);
    const note = `${flag.name} belongs before ${words[place]?.value}`;
    return [{ next, layer: "parse", note, certainty: "sure" }];
  });
}

export const namesSubject = (name: string, { about }: Policy): boolean =>
  stemsIn(name).every((stem) => IDENTIFIERS.has(stem) || (about.includes(stem) && !verbOf(stem)));

/**
 * The name is one for the argument. Any other may be another thing's (`order cancel --customer 7`), or a switch with
 * the argument after it (`--dry-run job7`).
 */
function namesArgument(name: string, param: Param, policy: Policy): boolean {
  return (
    namesSubject(name, policy) || subjectsOf(name).some((subject) => subjectsOf(param.name).includes(subject))
  );
}

/** A flag for a positional argument that is missing: `issue view --id 7`. */
export function flagAsPositional({ words, read }: CommandLine, flag: Flag, policy: Policy): Mends {
  const { positionals, node } = read;
  const word = valueWord(words, flag);
  if (!word || word.expands || looksLikeFlag(word.value) || undashed(flag.name).length < 2) return [];
  if (positionals.length >= node.positionals.length && !node.positionals.at(-1)?.repeats) return [];
  const rest = removeFlags(words, [flag]);
  const at = (position: number, param: Param, certainty: Certainty): Mends[number] => {
    const before = position > 0 ? positionals[position - 1]?.index : read.pathIndices.at(-1);
    const place = rest.indexOf(words[before ?? 0] as Word) + 1;
    const note = `${flag.name} → <${param.name}>`;
    return { next: rest.toSpliced(place, 0, word), layer: "parse", note, certainty };
  };
  // `user add --username ana`
  const name = policy.about.some((word) => flag.name === `--${word}name`) ? "--name" : flag.name;
  const named = respelledParams({ name, value: word.value }, node.positionals, policy).filter(
    ({ certainty }) => certainty === "sure",
  );
  if (named.length > 0) {
    return named.flatMap(({ choice }) => {
      const own = node.positionals.indexOf(choice);
      const position = choice.repeats ? Math.max(own, positionals.length) : own;
      return position <= positionals.length ? [at(position, choice, "sure")] : [];
    });
  }
  const required = node.positionals.filter((param) => param.required);
  if (required.length !== positionals.length + 1) return [];
  const moves = policy.about.some((word) => /^(move|copy|rename)$/.test(kindOf(word) ?? ""));
  const readings = required.map((param, position) => {
    // Where a thing goes comes after the thing.
    const isEnd =
      /^--(to|into)$/.test(flag.name) && moves && position > 0 && position === required.length - 1;
    const fits = isEnd || lists(param, word.value, policy) || namesArgument(flag.name, param, policy);
    const certainty = fits && mayMean(flag.name, param.name) ? "guess" : "rival";
    return { fits, mend: at(position, param, certainty) };
  });
  // A name that fits one place says nothing for the others.
  const fitting = readings.filter(({ fits }) => fits);
  return (fitting.length === 1 ? fitting : readings).map(({ mend }) => mend);
}

const mayBeVerb = (text: string): boolean => stemsIn(text).some((word) => verbOf(word) ?? senseOf(word));

/** A group's command that was left out: `rollout v2 --percent 5`, where only `rollout set` would take the rest. */
export function commandLeftOut({ words, read }: CommandLine, index: number): Mends {
  const typed = words[index]?.value ?? "";
  const isWord = formOf(typed) === "word";
  const isBare = words.length === index + 1;
  if (read.path === "" || (isWord && (isBare || mayBeVerb(typed)))) return [];
  // `job 7` asks to see it, though `deploy 7` does not.
  const asksToSee = isBare && !mayBeVerb(read.path);
  return [...new Set(read.node.children.values())].flatMap(({ path, command, positionals }): Mends => {
    const verb = verbOfCommand(path);
    if (positionals.length === 0 || path.endsWith(" help") || (asksToSee && verb !== "read")) return [];
    // A plain word may be a command that the tool lacks, under whose name `set KEY VALUE` would store something.
    const updates = verb === "update" && (!isWord || (positionals.length === 1 && read.flags.length > 0));
    const isSafe = isBare ? asksToSee : verb === "read" || updates;
    return [
      {
        next: words.toSpliced(index, 0, newWord(pathWords(path).at(-1) ?? "")),
        layer: "parse",
        note: `${read.path} → ${path}`,
        certainty: isSafe && command?.complete ? "guess" : "rival",
      },
    ];
  });
}

export const listingOf = ({ children }: CommandNode): CommandNode | undefined =>
  children.get("list") ?? children.get("ls");

/** A group's listing that was left out: `stations --region coast`. */
export function listingLeftOut({ words, read }: CommandLine): Mends {
  const listing = listingOf(read.node);
  if (!listing || read.path === "" || read.positionals.length > 0) return [];
  const next = words.toSpliced(
    (read.pathIndices.at(-1) ?? 0) + 1,
    0,
    newWord(pathWords(listing.path).at(-1) ?? ""),
  );
  // `label --name ui` may as well ask for a new one.
  const given = read.flags.map(({ name }) => undashed(name));
  const isShared = [...read.node.children.values()].some(({ path, flags, positionals }) => {
    const names = [...positionals, ...flags.values()].map(({ name }) => undashed(name).toLowerCase());
    const isWhole = [...flags.values()].every(
      ({ name, required }) => !required || given.includes(undashed(name)),
    );
    return verbOfCommand(path) !== "read" && isWhole && given.every((name) => names.includes(name));
  });
  return [
    { next, layer: "parse", note: `${read.path} → ${listing.path}`, certainty: isShared ? "rival" : "guess" },
  ];
}
