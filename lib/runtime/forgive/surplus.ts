import { COUNTS, DAYS, type Form, formHeld, formOf, namesList, TITLES } from "../../lexicon/forms.ts";
import { isQuantifier, isTruth, namesOrdering } from "../../lexicon/roles.ts";
import { IDENTIFIERS, isLoaded } from "../../lexicon/shortenings.ts";
import { isNumeric } from "../../lexicon/spelling.ts";
import { unitsIn } from "../../lexicon/units.ts";
import { verbOf } from "../../lexicon/verbs.ts";
import { stemsIn, undashed, wordsIn } from "../../lexicon/words.ts";
import { type Arguments, type Positional, takesValue } from "../arguments.ts";
import { isWithin, pathWords } from "../commands.ts";
import type { Param } from "../contract.ts";
import type { CommandLine } from "../parse/command-line.ts";
import { flagWords, type Word } from "../serialize/words.ts";
import { show } from "../violations/violation.ts";
import type { Mend, Policy } from "./mend.ts";
import { listedIn, lists } from "./names.ts";
import { namesSubject } from "./places.ts";

// A command line has a word too many, which may be the value of a flag that it lacks.

interface Pair {
  param: Param;
  word: Positional;
}

/** `note list` asks for a listing, and not for a note that says "list". */
function mayBeCommand(word: string, { contract }: Policy): boolean {
  return (
    verbOf(word) === "read" ||
    verbOf(word) === "destroy" ||
    contract.commands.some(({ path }) => pathWords(path).at(-1) === word)
  );
}

/** It picks one of the tool's own things: `--bed`, where there is a `bed add` or another command takes a `<bed>`. */
function namesRecord({ name }: Param, { contract }: Policy, own?: string): boolean {
  const last = stemsIn(name).at(-1) ?? "";
  const isFirst = (param: Param): boolean => param.position === 0 && stemsIn(param.name)[0] === last;
  return (
    (IDENTIFIERS.has(last) && last !== "name") ||
    contract.commands.some(
      ({ path, params = [] }) =>
        stemsIn(path).includes(last) ||
        (path !== own && verbOf(pathWords(path).at(-1) ?? "") !== "add" && params.some(isFirst)),
    )
  );
}

/** The commands beside this one mostly take that thing first, and none a thing that a listing could be asked for. */
function isUsualSubject({ name }: Param, own: string, { contract }: Policy): boolean {
  const group = pathWords(own).slice(0, -1).join(" ");
  const subjects = contract.commands.flatMap(({ path, params = [] }) => {
    const first = isWithin(path, group) && params.find(({ position }) => position === 0);
    return first ? [stemsIn(first.name)[0]] : [];
  });
  const same = subjects.filter((subject) => subject === stemsIn(name)[0]).length;
  return same > 1 && same * 4 >= subjects.length * 3;
}

const formTaken = ({ name, type }: Param): Form | undefined =>
  type === "number" || type === "integer" ? "number" : formHeld(name);

const sole = <T>([only, other]: T[]): T | undefined => (other ? undefined : only);

/** The word that a missing flag must hold: by its choices, by its form, or as the only one left. */
function forRequired(missing: Param[], loose: Positional[], surplus: Positional[], policy: Policy): Pair[] {
  const listed = missing.flatMap((param) =>
    loose.filter(({ value }) => lists(param, value, policy)).map((word) => ({ param, word })),
  );
  if (listed.length > 0 || missing.length !== surplus.length) return listed;
  const shaped = missing.flatMap((param) => {
    const form = formTaken(param) ?? (namesRecord(param, policy) ? "id" : undefined);
    const word = sole(loose.filter(({ value }) => formOf(value) === form));
    const rivals = [...missing, ...loose.flatMap((one) => one.param ?? [])].filter(
      (other) => formTaken(other) === form || (form !== "date" && namesRecord(other, policy)),
    );
    const isClaimed = word?.param && rivals.includes(word.param);
    const isAlone = form === "id" ? rivals : rivals.filter((other) => formTaken(other) === form);
    return word && form !== "phrase" && !isClaimed && sole(isAlone) ? [{ param, word }] : [];
  });
  const [param, word] = [sole(missing), sole(surplus)];
  return shaped.length > 0 || !param || !word || !loose.includes(word) ? shaped : [{ param, word }];
}

/** The one optional flag that can hold a word of this form, where its name adds no bound or other sense to the word. */
function forOptional(
  unused: Param[],
  word: Positional,
  { path, positionals }: Arguments,
  policy: Policy,
): Param[] {
  const [form, before] = [formOf(word.value), positionals.findLast(({ param }) => param)];
  const free = unused.filter((param) => !listedIn(param, policy) && !namesOrdering(param.name));
  const holding = (held: Form | undefined): Param[] => free.filter((param) => formTaken(param) === held);
  if (policy.shows() && !before) {
    const param = sole(holding(form === "date" ? form : undefined));
    if (!param) return [];
    if (form === "date") return DAYS.has(undashed(param.name)) || param.name === "--month" ? [param] : [];
    // `list stale` and `list mine` name a sort of thing, and `list 5` may ask for five.
    const isOther =
      form === "word" ? isQuantifier(word.value) || /(ed|ing|due)$/.test(word.value) : form !== "id";
    return !isOther && isUsualSubject(param, path, policy) ? [param] : [];
  }
  // A word like the one before it is a second subject.
  if (!before || formOf(before.value) === form) return [];
  const others = free.filter((param) => formTaken(param) !== form);
  if (form === "number")
    return others.every(formTaken) ? holding(form).filter(({ name }) => isPlainCount(name)) : [];
  // Two words may be a carrier, a category or "next week".
  const isProse = /^\p{L}\S*( \S+){2}/u.test(word.value) && !others.some(({ name }) => namesTitle(name));
  return form === "phrase" &&
    !policy.revises() &&
    (isProse || others.every(({ name }) => /^--(tag|label)/.test(name)))
    ? holding(form)
    : [];
}

const isPlainCount = (name: string): boolean => COUNTS.has(undashed(name));
const namesTitle = (name: string): boolean => TITLES.has(undashed(name));

/** The word would fit the flag, but may well say something else. */
function isDoubtful(
  { param, word: { value } }: Pair,
  { path, positionals }: Arguments,
  unused: Param[],
  policy: Policy,
): boolean {
  if (listedIn(param, policy))
    return (
      !param.required &&
      (mayBeCommand(value, policy) || wordsIn(param.name).some((word) => isLoaded(word) || word === "mute"))
    );
  // The first word says what the call is about: `refund 1042` is no amount, and `convert a.png` no output.
  const isFirst = !positionals.some((one) => one.param);
  // In `sow B3 kale` the word that looks like an id may as well be the flag's.
  const isSwappable = ({ param: taker, value: taken }: Positional): boolean =>
    !!taker &&
    formOf(taken) === "id" &&
    formOf(value) === "word" &&
    !formTaken(param) &&
    !namesTitle(param.name) &&
    !namesRecord(taker, policy, path);
  if (positionals.some(isSwappable) || (policy.revises() && namesList(param, value))) return true;
  const extension = /.(\.\w{2,4})$/.exec(value)?.[1];
  const isAnother = extension && positionals.some((one) => one.param && one.value.endsWith(extension));
  if (isAnother && namesTitle(param.name)) return true;
  if (unused.some((other) => lists(other, value, policy))) return true;
  const isSubject =
    /^--(out|output|dest|destination)/.test(param.name) ||
    (formTaken(param) === "number" &&
      unused.some((other) => !other.required && !formTaken(other) && !other.values));
  return (
    // `--draft false` speaks of the switch, and `pay 50` does not say that it counts `--cents`.
    isTruth(value) ||
    (isNumeric(value) && unitsIn(param.name).some((unit) => unit !== "percent" || Number(value) <= 1)) ||
    (isFirst && isSubject) ||
    (formTaken(param) === "phrase" &&
      formOf(value) !== "phrase" &&
      /[\d./]|^-$/.test(value) &&
      !/\w[.!?]$/.test(value)) ||
    (!param.required && wordsIn(param.name).some(isLoaded)) ||
    positionals.some((other) => mayBeCommand(other.value, policy))
  );
}

/** `label create ui` for `--name ui`, `list open` for `--state open`, and `history B3` for `--bed B3`. */
export function positionalAsFlag({ words, read }: CommandLine, policy: Policy): Mend<readonly Word[]>[] {
  const given = new Set(read.flags.map(({ param }) => param));
  const unused = [...new Set(read.node.flags.values())].filter(
    (param) => !given.has(param) && takesValue(param),
  );
  const loose = read.positionals.filter(({ index }) => index < read.end && !words[index]?.expands);
  const surplus = read.positionals.filter(({ param }) => !param);
  const moved = (pair: Pair): Mend<Word[]> => {
    const [{ name, required }, { index, value }] = [pair.param, pair.word];
    // `job delete 7` names a job, and perhaps not the `--project` whose jobs would go.
    const certainty = required && namesSubject(name, policy) ? "sure" : "guess";
    return {
      next: words.toSpliced(index, 1, ...flagWords(name, words[index] ?? null)),
      layer: "parse",
      note: `${show(value)} is ${name}`,
      certainty: isDoubtful(pair, read, unused, policy) ? "rival" : certainty,
    };
  };

  const missing = unused.filter(({ required }) => required);
  const pairs = forRequired(missing, loose, surplus, policy);
  if (pairs.length > 0) return pairs.filter(({ param }) => param === pairs[0]?.param).map(moved);

  const [word] = surplus;
  if (!word || !loose.includes(word)) return [];
  const listing = unused.filter((param) => lists(param, word.value, policy));
  const params = listing.length > 0 || surplus.length > 1 ? listing : forOptional(unused, word, read, policy);
  return params.map((param) => moved({ param, word }));
}
