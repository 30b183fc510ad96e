import { deedInProse } from "../../lexicon/deeds.ts";
import { takesAway } from "../../lexicon/destructive.ts";
import { TRIED } from "../../lexicon/habits.ts";
import { IDENTIFIERS, namesAmount } from "../../lexicon/parameters.ts";
import { SAYS } from "../../lexicon/signs.ts";
import { picksSome } from "../../lexicon/values.ts";
import { CHANGES, LOOKS_OVER, MAKES, PICKS_ONE, WHOLE_RECORDS } from "../../lexicon/verb-sorts.ts";
import { kindOf, ORIGINATING, senseOf, verbOf } from "../../lexicon/verbs.ts";
import { stemsIn, wordsIn } from "../../lexicon/words.ts";
import { movesFiles, needsInput, type Operation } from "./operations.ts";

// The part that a command plays among its siblings, whatever the tool calls it.

const inputsOf = ({ site }: Operation): string[] =>
  [...site.positionals, ...site.named.filter(({ required }) => required)].map(({ name }) => name);

const siblingsOf = ({ noun, prefix }: Operation, all: Operation[]): Operation[] =>
  all.filter((other) => other.noun === noun && other.prefix === prefix);

/** It is told which of its things to act on, as its siblings are, and so makes no new one. */
export function takesOwnId(operation: Operation, all: Operation[]): boolean {
  const { site, noun } = operation;
  const isOwn = (stem: string): boolean => IDENTIFIERS.has(stem) || stemsIn(noun).includes(stem);
  const picksAlike = (other: Operation): boolean =>
    PICKS_ONE.has(kindOf(other.verb) ?? "") && inputsOf(other)[0] === inputsOf(operation)[0];
  return (
    [...site.positionals, ...site.named].some(({ name }) => stemsIn(name).every(isOwn)) ||
    siblingsOf(operation, all).some(picksAlike)
  );
}

/** General verbs that fit the command, though only its flags would show that it is meant: `batch update 7 --stage …`. */
export function generalVerbsFor(operation: Operation, all: Operation[]): string[] {
  const { verb, noun, command, site } = operation;
  const said = deedInProse(command);
  const deeds = [verb, said?.verb ?? ""];
  if (
    site.reads ||
    !verb ||
    /^(create|update)$/.test(kindOf(verb) ?? "") ||
    takesAway(command, noun) ||
    movesFiles(operation)
  )
    return [];
  // Beside an amount, "add" says which way it goes, and "set" that it is the new total.
  const isSigned = [...site.named, ...site.positionals].some(({ name }) => namesAmount(name));
  const changes = (kind = ""): boolean => kind === "update" || (CHANGES.has(kind) && !isSigned);
  // To "move workloads off a server" is not to update it.
  const isOfOther = kindOf(deeds[1] ?? "") === "move" && !stemsIn(`${said?.words}`).includes(noun);
  if ((isOfOther ? [verb] : deeds).map(kindOf).some((kind) => changes(kind))) return TRIED.update;
  const records = deeds.some((deed) => verbOf(deed) === "add");
  if (takesOwnId(operation, all)) return records ? [...(isSigned ? [] : ["add"]), "record", "log"] : [];
  const makes = (deed: string): boolean =>
    verbOf(deed) === "add" || ORIGINATING.has(deed) || MAKES.has(kindOf(deed) ?? "");
  const isOther = (deed: string): boolean => !makes(deed) && (senseOf(deed) ?? verbOf(deed)) !== undefined;
  if (deeds.some(isOther) || !deeds.some(makes)) return [];
  // `patient record --height` asks for no new patient.
  const notes = SAYS.takesDown.test(command.summary ?? verb) ? ["record", "log"] : [];
  return [...(isSigned && deeds.includes("issue") ? [] : ["add"]), "create", ...notes];
}

export function isNarrow({ verb, command }: Operation): boolean {
  const said = `${verb} ${command.summary ?? ""}`;
  return kindOf(verb) !== "list" && (SAYS.narrows.test(said) || wordsIn(said).some(picksSome));
}

/** The one command of its group that shows things is asked for as `list`, or, of one thing, as `show`. */
export function plainReadsFor(operation: Operation, all: Operation[]): string[] {
  const { verb, noun, command, site } = operation;
  const isLike = (other: Operation): boolean =>
    other.site.reads && needsInput(other) === needsInput(operation) && !isNarrow(other);
  const isNamed = (verbOf(verb) ?? kindOf(verb)) !== undefined && !LOOKS_OVER.has(kindOf(verb) ?? "");
  if (!noun || !verb || !command.summary || !site.reads || isNamed || isNarrow(operation)) return [];
  if (siblingsOf(operation, all).filter(isLike).length > 1) return [];
  if (!needsInput(operation)) return TRIED.list;
  if (inputsOf(operation).length > 1) return [];
  if (!takesOwnId(operation, all)) return ["list", "show"];
  return WHOLE_RECORDS.has(verb) ? TRIED.show : [];
}

/** The one command of its group that shows figures. */
export function countingNames(operation: Operation, all: Operation[]): string[] {
  const counts = ({ site, command }: Operation): boolean =>
    site.reads &&
    SAYS.showsFigures.test(`${command.path} ${command.summary?.split(/ with | and /)[0] ?? ""}`);
  const isOnly = counts(operation) && siblingsOf(operation, all).filter(counts).length === 1;
  return isOnly && operation.verb && kindOf(operation.verb) !== "list" ? TRIED.stats : [];
}
