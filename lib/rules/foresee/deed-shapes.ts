import type { Scalar } from "../../calls/json.ts";
import { verbBehind } from "../../lexicon/deeds.ts";
import { destroys } from "../../lexicon/destructive.ts";
import { ANYTHING, namesSort } from "../../lexicon/forms.ts";
import { REVERSALS, VERDICTS } from "../../lexicon/habits.ts";
import { choicesOf, isPlainWord, isSwitch } from "../../lexicon/legend.ts";
import { proseOf } from "../../lexicon/prose.ts";
import { choosesOperation, isQuantifier, namesState } from "../../lexicon/roles.ts";
import { SAYS } from "../../lexicon/signs.ts";
import { isStateWord, POLE_VERBS } from "../../lexicon/values.ts";
import { kindOf, senseOf, verbOf, verbOfCommand } from "../../lexicon/verbs.ts";
import { keyOf, plural, singular, stemsIn, wordsIn } from "../../lexicon/words.ts";
import type { Param } from "../../runtime/contract.ts";
import type { Asked } from "./command-names.ts";
import { type Side, spelled, template, thingOf } from "./command-shapes.ts";
import { statesLike } from "./hinted-names.ts";
import { namesFor, needsInput, type Operation, saidDeed } from "./operations.ts";
import { type Survey, singularKey } from "./survey.ts";
import { givesMany } from "./wordings.ts";

// A caller names a command for what the tool does with one switch or choice.

const setting = ({ command }: Operation, { name }: Param, value: Scalar, { argv }: Survey): Side =>
  argv && value === true ? [command.path, name] : [command.path, name, value];

/** `unarchive` for `archive --undo`. It is safe even where the command is not, since the caller named the reverse. */
function undoings(operation: Operation, survey: Survey): Asked[] {
  const { verb, site } = operation;
  const [undo, other] = site.named.filter(
    (param) =>
      isSwitch(param) &&
      (keyOf(param.name) === "undo" ||
        (REVERSALS.has(keyOf(param.name)) &&
          /\binstead\W*$/.test(proseOf(param)) &&
          (/\bthem\b/.test(proseOf(param)) || stemsIn(proseOf(param)).includes(verb)))),
  );
  if (!verb || !undo || other) return [];
  const to = setting(operation, undo, true, survey);
  return spelled(operation, `un${verb}`, survey).map((from) => {
    const asked = template([from], to, operation, verb, survey);
    return { ...asked, hunch: { rule: asked.hunch.rule } };
  });
}

/** `pause_schedule` for `update_schedule {enabled: false}`. */
function verbsForBooleans(update: Operation, survey: Survey): Asked[] {
  if (survey.argv || kindOf(update.verb) !== "update") return [];
  return update.site.named.flatMap((param) =>
    POLE_VERBS.flatMap(({ names, tags: [state = "", truth] }) =>
      param.type === "boolean" &&
      !SAYS.ends.test(proseOf(param)) &&
      state.split(" ").includes(keyOf(param.name).replace(/^is-/, ""))
        ? names
            .flatMap((verb) => spelled(update, verb, survey))
            .map((from) =>
              template([from], setting(update, param, truth === "true", survey), update, update.verb, survey),
            )
        : [],
    ),
  );
}

/** `task overdue` and `list_overdue_tasks`, for a listing with `--overdue` or `--status overdue`. */
function narrowListings(list: Operation, survey: Survey): Asked[] {
  if (!list.site.reads || !givesMany(list) || needsInput(list)) return [];
  const thing = singularKey(list.noun || (saidDeed(list)?.noun ?? ""));
  const filters = list.site.named.flatMap((param): [string, Side][] => {
    if (!isSwitch(param))
      return namesState(param.name)
        ? choicesOf(param).flatMap((value): [string, Side][] =>
            isPlainWord(value) && !isQuantifier(`${value}`)
              ? [[keyOf(`${value}`), setting(list, param, value, survey)]]
              : [],
          )
        : [];
    const key = keyOf(param.name).replace(/^only-|-only$/, "");
    const narrows = /^only\b/i.test(proseOf(param)) || statesLike(param).length > 0;
    return narrows ? [[key, setting(list, param, true, survey)]] : [];
  });
  // `issue open` and `lock free` may ask for an act.
  const describes = (word: string): boolean =>
    !verbOf(word) &&
    !senseOf(word) &&
    (/(ed|ing|due)$|^low/.test(word) || (isStateWord(word) && word !== "free"));
  return filters
    .filter(([word]) => describes(word))
    .flatMap(([word, to]) => {
      const names = survey.argv
        ? spelled(list, word, survey, list.verb ? thing : "").concat(list.verb ? [] : word)
        : ["list", "get"].flatMap((verb) =>
            namesFor(list.prefix, verb, `${word}-${thing}`, true, survey).slice(0, 1),
          );
      return thing ? [...new Set(names)].map((from) => template([from], to, list, list.verb, survey)) : [];
    });
}

/** `log_call` for `log_activity {type: call}`, and `search_contacts` for `search_records {type: contact}`. */
function sortsAsNouns(operation: Operation, survey: Survey): Asked[] {
  const { prefix, verb, site } = operation;
  const [sort, other] = site.named.filter((param) => namesSort(param.name) && param.values);
  if (survey.argv || !verb || !sort || other || !ANYTHING.has(thingOf(operation))) return [];
  const many = givesMany(operation);
  if (!many && !sort.required) return [];
  return (sort.values ?? []).slice(0, 8).flatMap((value) => {
    const noun = singular(keyOf(`${value}`));
    const hasOwn =
      many &&
      survey.commands.some(
        ({ path }) => wordsIn(path).includes(plural(noun)) && verbOfCommand(path) === "read",
      );
    return /^[a-z]{3,}$/.test(noun) && !isQuantifier(noun) && !hasOwn
      ? namesFor(prefix, verb, noun, many, survey)
          .slice(0, 1)
          .map((from) => template([from], setting(operation, sort, value, survey), operation, verb, survey))
      : [];
  });
}

/** `approve_trip` for `review_trip {decision: approve}`. */
function choicesAsVerbs(operation: Operation, survey: Survey): Asked[] {
  const [choice, other] = operation.site.named.filter(
    ({ name, required, values }) =>
      required && values && (choosesOperation(name) || VERDICTS.has(keyOf(name))),
  );
  if (!choice || other || !thingOf(operation)) return [];
  return (choice.values ?? []).flatMap((value) => {
    const verb = verbBehind(keyOf(`${value}`)) ?? keyOf(`${value}`);
    const verbs = isPlainWord(value) && !destroys(verb) ? (senseOf(verb)?.names.slice(0, 3) ?? []) : [];
    const to = setting(operation, choice, value, survey);
    return verbs.flatMap((one) =>
      spelled(operation, one, survey).map((from) =>
        template([from], to, { ...operation, verb }, one, survey),
      ),
    );
  });
}

export const deedShapes = (operation: Operation, survey: Survey): Asked[] =>
  [undoings, verbsForBooleans, narrowListings, sortsAsNouns, choicesAsVerbs].flatMap((find) =>
    find(operation, survey),
  );
