import { IDENTIFIERS, mayMean, subjectsOf } from "../../lexicon/shortenings.ts";
import { isNumeric } from "../../lexicon/spelling.ts";
import { unitsIn } from "../../lexicon/units.ts";
import { verbOf } from "../../lexicon/verbs.ts";
import { stemsIn, undashed } from "../../lexicon/words.ts";
import { type Flag, looksLikeFlag, nodeAt, type Positional, takesValue } from "../arguments.ts";
import { pathWords, spellings } from "../commands.ts";
import type { Param } from "../contract.ts";
import type { CommandLine } from "../parse/command-line.ts";
import { flagWords, removeFlags, valueWord, type Word } from "../serialize/words.ts";
import { show } from "../violations/violation.ts";
import type { Certainty, Mend, Policy } from "./mend.ts";
import { listedIn, lists, respelledParams } from "./names.ts";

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

const namesSubject = (name: string, { about }: Policy): boolean =>
  stemsIn(name).every((stem) => IDENTIFIERS.has(stem) || (about.includes(stem) && !verbOf(stem)));

export const isTruth = (word = ""): boolean => /^(true|false|yes|no|on|off)$/i.test(word);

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
  const named = respelledParams({ name: flag.name, value: word.value }, node.positionals, policy).filter(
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
  return required.map((param, position) => {
    const fits = lists(param, word.value, policy) || namesArgument(flag.name, param, policy);
    return at(position, param, fits && mayMean(flag.name, param.name) ? "guess" : "rival");
  });
}

/** `note list` asks for a listing, and not for a note that says "list". */
function mayBeCommand(word: string, { contract }: Policy): boolean {
  return (
    verbOf(word) === "read" ||
    verbOf(word) === "destroy" ||
    contract.commands.some(({ path }) => pathWords(path).at(-1) === word)
  );
}

/** A positional argument for the one required flag that is missing, `label create ui`, or for one that lists it, `list open`. */
export function positionalAsFlag({ words, read }: CommandLine, policy: Policy): Mends {
  const given = new Set(read.flags.map(({ param }) => param));
  const unused = [...new Set(read.node.flags.values())].filter((param) => !given.has(param));
  const missing = unused.filter(({ required }) => required);
  const loose = read.positionals.filter(({ index }) => index < read.end && !words[index]?.expands);
  const surplus = read.positionals.filter(({ param }) => !param);
  const pairs = missing.flatMap((param) =>
    loose.filter(({ value }) => lists(param, value, policy)).map((word) => ({ param, word })),
  );
  const [[param, ...otherParams], [word, ...otherWords]] = [missing, surplus];
  if (
    pairs.length === 0 &&
    param &&
    word &&
    otherParams.length + otherWords.length === 0 &&
    loose.includes(word)
  )
    pairs.push({ param, word });
  const moved = ({ index, value }: Positional, { name }: Param, certainty: Certainty): Mends[number] => ({
    next: words.toSpliced(index, 1, ...flagWords(name, words[index] ?? null)),
    layer: "parse",
    note: `${show(value)} is ${name}`,
    certainty,
  });
  if (pairs.length === 0 && word && loose.includes(word))
    return unused
      .filter((other) => takesValue(other) && lists(other, word.value, policy))
      .map((other) => moved(word, other, mayBeCommand(word.value, policy) ? "rival" : "guess"));
  // `pay 50` does not say that it counts `--cents`, and `--draft false` speaks of the switch.
  const isDoubtful = (flag: Param, { value }: Positional): boolean =>
    (isTruth(value) && !listedIn(flag, policy)) ||
    (isNumeric(value) && unitsIn(flag.name).length > 0) ||
    (!listedIn(flag, policy) && loose.some((other) => mayBeCommand(other.value, policy)));
  // `job delete 7` names a job, and perhaps not the `--project` whose jobs would go.
  const certaintyOf = (flag: Param, surplus: Positional): Certainty =>
    isDoubtful(flag, surplus) ? "rival" : namesSubject(flag.name, policy) ? "sure" : "guess";
  return pairs
    .filter((pair) => pair.param === pairs[0]?.param && takesValue(pair.param))
    .map((pair) => moved(pair.word, pair.param, certaintyOf(pair.param, pair.word)));
}
