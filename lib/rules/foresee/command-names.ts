import { TRIED } from "../../lexicon/habits.ts";
import { TERSE } from "../../lexicon/verb-sorts.ts";
import { kindOf } from "../../lexicon/verbs.ts";
import { keyOf } from "../../lexicon/words.ts";
import { listsEveryCommand, nodeOf } from "../interface.ts";
import { joinPath } from "../paths.ts";
import type { Hunch, Reading } from "./hunch.ts";
import { namesFor, needsInput, type Operation, riskOfRunning } from "./operations.ts";
import { rearrangedNames } from "./rearranged-names.ts";
import { generalVerbsFor } from "./roles.ts";
import { type Survey, singularKey, stemKey } from "./survey.ts";
import { type Choice, choices, givesMany, isParticular, isPlural, nounsFor, verbsFor } from "./wordings.ts";

/** A command that a model may ask for. Its `meaning` is the command that would run. */
export interface Asked extends Reading<string> {
  hunch: Hunch;
  /** How far it is from the real name. A large contract keeps only the nearest. */
  distance: number;
  /** The command is a real one, which is given a parameter that it lacks. */
  real?: boolean;
  /** The name alone says too little, and holds only together with a flag of this command. */
  weak?: boolean;
}

/** A general verb with the command's noun, and `list` or a particular verb with none. */
function weakNames(operation: Operation, verbs: Choice[], all: Operation[], survey: Survey): Choice[] {
  const { prefix, noun } = operation;
  const nouns = noun ? nounsFor(operation, operation.verb, all, survey).filter(({ rank }) => rank <= 1) : [];
  const general = generalVerbsFor(operation, all).flatMap((verb, at) =>
    nouns.flatMap(({ key, distance }) =>
      choices(
        namesFor(prefix, verb, key, false, survey).slice(0, survey.argv && isPlural(noun) ? 2 : 1),
        4,
        distance + at / 4,
      ),
    ),
  );
  const alone = survey.argv && noun && listsEveryCommand(nodeOf(survey.contract, prefix));
  const bare = alone
    ? verbs.filter(({ key }) =>
        operation.site.reads ? key === "list" : isParticular(key) || kindOf(key) === "create",
      )
    : [];
  // With no groups, a general verb stands alone.
  const lone =
    survey.argv && !prefix && !operation.command.path.includes(" ") ? generalVerbsFor(operation, all) : [];
  return [
    ...general,
    ...choices(
      kindOf(operation.verb) === "update" &&
        noun &&
        lone.length === 0 &&
        !operation.command.path.includes(" ") &&
        survey.argv
        ? TRIED.update
        : lone,
      4,
      1,
    ),
    ...bare.map(({ key, distance }) => ({ key: joinPath(prefix, key), rank: 4, distance: distance + 0.5 })),
  ];
}

/** Other verbs, nouns and orders for one command. */
export function otherCommandNames(operation: Operation, all: Operation[], survey: Survey): Asked[] {
  const { prefix, command } = operation;
  const asked = ({ key: from, rank, distance }: Choice, verb: string): Asked => ({
    word: from,
    meaning: command.path,
    rank,
    distance,
    hunch: {
      rule: { type: "alias", tool: survey.tool, of: "command", from, to: command.path },
      risk: riskOfRunning(operation, verb),
    },
  });
  // With nothing to put there, `queue` asks to see it.
  const verbs = verbsFor(operation, all, survey).filter(
    ({ key, rank }) => key !== "queue" || rank === 0 || needsInput(operation),
  );
  const many = givesMany(operation);
  const crossed = verbs.flatMap((verb) =>
    nounsFor(operation, verb.key, all, survey).flatMap((noun) => {
      // A bare noun asks to see something, and a server's tools are not named like Unix commands.
      if (
        verb.key ? !survey.argv && verb.rank > 0 && TERSE.has(verb.key) : !noun.key || !operation.site.reads
      )
        return [];
      const inPlural =
        many ||
        (isPlural(operation.noun) &&
          (operation.site.reads || noun.key === singularKey(operation.noun)) &&
          !survey.argv);
      const names = namesFor(prefix, verb.key, noun.key, inPlural, survey);
      // `get_issue` is no way to ask for all issues.
      const fitting =
        inPlural && kindOf(verb.key) === "get" && !survey.argv
          ? names.filter((name) => stemKey(name) !== keyOf(name))
          : names;
      return choices(fitting, verb.rank + noun.rank, verb.distance + noun.distance, 0.7).map((name) =>
        asked(name, verb.key),
      );
    }),
  );
  const moved = rearrangedNames(operation, verbs, all, survey);
  const weak = weakNames(operation, verbs, all, survey).map((name) => ({
    ...asked(name, operation.verb),
    weak: true,
  }));
  // Under `video`, a caller gives the video first.
  const later = operation.site.positionals.slice(1).map(({ name }) => stemKey(name));
  const keepsOrder = ({ word }: Asked): boolean => {
    const [group = "", ...rest] = word.split(" ");
    return rest.length === 0 || command.path.startsWith(`${group} `) || !later.includes(stemKey(group));
  };
  return [
    ...crossed,
    ...moved.map((name) => asked(name, verbs.find(({ key }) => key === name.key)?.key ?? operation.verb)),
    ...weak,
  ].filter(keepsOrder);
}
