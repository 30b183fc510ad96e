import { deedInProse } from "../../lexicon/deeds.ts";
import { mayDestroy, takesAway } from "../../lexicon/destructive.ts";
import { isNegated } from "../../lexicon/meanings.ts";
import { isQuantifier } from "../../lexicon/roles.ts";
import { coveredBy, shareWord } from "../../lexicon/spelling.ts";
import { wordsOf } from "../../lexicon/thesaurus.ts";
import { otherWordsFor } from "../../lexicon/things.ts";
import { isStateWord } from "../../lexicon/values.ts";
import {
  areSynonyms,
  givesMany,
  isHarmless,
  nounsIn,
  senseOf,
  type Verb,
  VIEWS,
  verbOf,
  verbOfCommand,
} from "../../lexicon/verbs.ts";
import { singular, wordsIn } from "../../lexicon/words.ts";
import { pathWords } from "../../runtime/commands.ts";
import { nodeOf } from "../interface.ts";
import type { Facts } from "../learn/facts.ts";
import { lastWordOf } from "../paths.ts";
import { isOrdinaryAct, isSameOperation, otherIntent } from "./acts.ts";

/** What a command does: by its name or, where a tool has words of its own, by how its description opens. */
function deedOf(path: string, { contract }: Facts): { verb: Verb | undefined; words: string[] } {
  const command = nodeOf(contract, path)?.command;
  const said = command && !mayDestroy(command) ? deedInProse(command) : null;
  const named = verbOfCommand(path);
  // `fuel log` shows no log, if it is said to record something.
  // Nor does `sample receive` do more than add one, if it is said to "log a new sample".
  const told = verbOf(said?.verb ?? "");
  const misleads =
    (named === "read" && told === "add") || (named === "act" && (told === "add" || told === "read"));
  const shows = !named && !told && !!command?.summary && VIEWS.has(lastWordOf(path)) && !mayDestroy(command);
  if (shows) return { verb: "read", words: ["show", ...wordsIn(command.summary ?? "")] };
  return (named && !misleads) || !said
    ? { verb: named, words: [] }
    : { verb: verbOf(said.verb), words: [said.verb, ...said.words.slice(-1)] };
}

function isHarmlessThroughout(path: string, { contract }: Facts): boolean {
  const node = nodeOf(contract, path);
  if (!node || node.children.size === 0 || node.command?.effect) return isHarmless(path, node?.command);
  const leaves = [...node.children.values()];
  return (
    node.command?.subcommandsComplete === true &&
    leaves.every((child) => isHarmless(child.path, child.command))
  );
}

/** What the contract calls the command's things, in its own description and its group's, and other words for those and for its verb. */
function thingsOf(path: string, { contract }: Facts): string[] {
  const group = pathWords(path).slice(0, -1).join(" ");
  const described = [path, group].flatMap((one) => (one && nodeOf(contract, one)?.command) || []);
  const objects = described.flatMap((command) => deedInProse(command)?.words ?? []);
  const verbs = wordsIn(path)
    .flatMap((word) => senseOf(word) ?? [])
    .flatMap(wordsOf);
  return [
    ...[...nounsIn(path), ...objects].map(singular).flatMap((word) => [word, ...otherWordsFor(word)]),
    ...verbs,
  ];
}

/** `leases` is no name for a command that lists "leases that have expired", unless it must be told which. */
function isNarrower(from: string, to: string, { contract }: Facts): boolean {
  const command = nodeOf(contract, to)?.command;
  const deed = command && deedInProse(command);
  if (!deed || command.params?.some(({ required }) => required)) return false;
  const isAsked = (thing = ""): boolean => nounsIn(from).every((word) => singular(word) === singular(thing));
  // `mail spam` shows "junk messages", and its last word is no way to say "list".
  const [group, own = ""] = pathWords(to).slice(-2);
  const picks = own !== "" && deed.words.length > 1 && !senseOf(own) && !verbOf(own) && !VIEWS.has(own);
  const narrows = /^(that|who|whose|which|without) /.test(deed.rest) || deed.words.some(isStateWord);
  return (narrows && isAsked(deed.words.at(-1))) || (picks && isAsked(group));
}

/** What could go wrong in running the command `to` for a caller who wrote `from`. `extra` is what a template adds. */
export function commandHazards(from: string, to: string, facts: Facts, extra = ""): string[] {
  const { verb: done, words: described } = deedOf(to, facts);
  const meant = verbOfCommand(from);
  const command = nodeOf(facts.contract, to)?.command;
  const plain = described.length > 0 && (done === "read" || done === "add" || done === "update");
  const isKnown = plain || (!!command && (isSameOperation(from, command) || isOrdinaryAct(from, command)));
  if (!isKnown && !isHarmlessThroughout(to, facts)) {
    const destroys = done === "destroy" || mayDestroy(command ?? { path: to });
    return [
      destroys
        ? `${to} may destroy something, and the caller did not name it.`
        : `${to} is not known to be harmless; mark it so in the contract if it is.`,
    ];
  }
  if (done !== "read" && wordsIn(to).includes("all") && !wordsIn(from).some(isQuantifier))
    return [`${to} reaches all, and ${from} may mean one.`];
  const intent = otherIntent(from, command ?? { path: to }, done, extra);
  if (intent) return [intent];
  if (!meant && !extra && done === "add" && isNegated(wordsIn(from)))
    return [`${from} may ask for the opposite of ${to}.`];
  if (meant === "destroy")
    return [`The caller would believe that ${from} had removed something, though ${to} ran.`];
  if (
    meant === "add" &&
    verbOfCommand(to) !== "add" &&
    takesAway(command ?? { path: to }, wordsIn(from).join(" "))
  )
    return [`${to} takes something away, where ${from} would add.`];
  if (meant && done && (meant === "read") !== (done === "read")) {
    return [
      meant === "read"
        ? `${from} only reads, but ${to} changes something.`
        : `${from} was to change something, but ${to} only reads.`,
    ];
  }
  if (
    meant &&
    done &&
    meant !== done &&
    meant !== "act" &&
    !extra &&
    !(meant === "add" && isKnown && done === "act")
  )
    return [`${to} does another thing than ${from}.`];
  if (meant === "act" && done === "update" && !extra) return [`${to} alone does not do what ${from} says.`];
  const [asked, served] = [nounsIn(from), [...wordsIn(`${to} ${extra}`), ...described]];
  const rivals =
    asked.length === 0 && meant === done && described.length > 0 && !extra
      ? facts.commands().filter((other) => other !== to && deedOf(other, facts).words[0] === described[0])
      : [];
  if (rivals.length > 0) return [`${from} does not say of what, and may as well mean ${rivals[0]}.`];
  if (
    wordsIn(from).some(givesMany) &&
    !served.some(givesMany) &&
    !served.some((word) => word.endsWith("s")) &&
    !areSynonyms(deedInProse(command ?? { path: to })?.verb ?? "", "list")
  ) {
    return [`${from} asks for many things, but ${to} gives one.`];
  }
  if (done === "read" && !extra && isNarrower(from, to, facts))
    return [`${to} shows only some of what ${from} asks for.`];
  // `list_labels` fixed by `list_issues` is a caller making do, not another name for the same thing.
  const related =
    asked.length === 0 ||
    nounsIn(to).length === 0 ||
    asked.every((word) => thingsOf(to, facts).includes(singular(word))) ||
    (from.includes(" ") ? shareWord(asked, served) : coveredBy(asked, served));
  return related
    ? []
    : [`${to} is about something else than ${from}, so it may not answer the same question.`];
}
