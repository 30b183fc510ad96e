import type { JsonObject, Scalar } from "../../calls/json.ts";
import { deedInProse, verbBehind } from "../../lexicon/deeds.ts";
import { destroys } from "../../lexicon/destructive.ts";
import { SEARCHES, TRIED } from "../../lexicon/habits.ts";
import { choicesOf, isPlainWord } from "../../lexicon/legend.ts";
import { mentionsState, namesState } from "../../lexicon/roles.ts";
import { STATE_VERBS, STATES } from "../../lexicon/values.ts";
import { kindOf, senseOf, verbOf } from "../../lexicon/verbs.ts";
import { keyOf } from "../../lexicon/words.ts";
import type { Param } from "../../runtime/contract.ts";
import type { ReshapeRule } from "../../runtime/rule.ts";
import { joinPath } from "../paths.ts";
import type { Asked } from "./command-names.ts";
import { namesFor, type Operation, riskOfRunning, saidDeed } from "./operations.ts";
import { abandons, type Survey, singularKey } from "./survey.ts";
import { sensesAmong } from "./values.ts";

// What one tool says with a verb, another says with a parameter.

/** One side of a template: a command, and perhaps one thing given to it. An empty `name` is a last positional. */
export type Side = [command: string, name?: string, value?: Scalar];

export const VALUE = "{value}";

export function written(
  [command, name, value]: Side,
  subject: string[],
  { argv }: Survey,
): ReshapeRule["from"] {
  if (argv)
    return [command, ...subject, name, value].filter((word) => word !== undefined && word !== "").join(" ");
  const input: JsonObject = name ? { [name]: value ?? null } : {};
  return { name: command, input };
}

export function template(from: Side, to: Side, target: Operation, verb: string, survey: Survey): Asked {
  const { positionals } = target.site;
  const required = positionals.filter((param) => param.required);
  const subject = required
    .slice(0, to[1] === "" ? -1 : undefined)
    .map(({ repeats }, at) => `{id${at === 0 ? "" : at + 1}${repeats ? "..." : ""}}`);
  const rule = { from: written(from, subject, survey), to: written(to, subject, survey) };
  return {
    word: from[0],
    meaning: target.command.path,
    rank: 1,
    distance: 0,
    hunch: { rule: { type: "reshape", tool: survey.tool, ...rule }, risk: riskOfRunning(target, verb) },
  };
}

const nameOf = (param: Param): string => (param.position === undefined ? param.name : "");
const inputsOf = ({ site }: Operation): Param[] => [...site.named, ...site.positionals.slice(-1)];
const isState = (param: Param): boolean => namesState(param.name) && choicesOf(param).length > 0;

/** What the command is about: of `set_booking_status`, a booking. */
export const thingOf = (operation: Operation): string =>
  singularKey(operation.noun.replace(/^to-|(^|-)(status|state|stage)$/g, "")) ||
  (operation.prefix ? "" : (operation.site.subject ?? ""));

export const spelled = (
  operation: Operation,
  verb: string,
  survey: Survey,
  noun = thingOf(operation),
): string[] => [
  ...(survey.argv && !operation.noun ? [joinPath(operation.prefix, verb)] : []),
  // A group in the plural keeps its own name.
  ...(survey.argv && operation.noun !== noun && singularKey(operation.noun) === noun
    ? [joinPath(operation.prefix, operation.noun, verb)]
    : []),
  ...namesFor(operation.prefix, verb, noun, verb === "search", survey).filter((_, at) =>
    noun === "" ? at === 0 && operation.noun !== "" : at === 0 || (survey.argv && at === 2),
  ),
];

/** `issue close 7` for `issue update 7 --state completed`. */
function verbsForStates(update: Operation, survey: Survey): Asked[] {
  const [state, ...others] = inputsOf(update).filter(isState);
  const listed = state && others.length === 0 ? sensesAmong(STATES, state) : [];
  const known = STATE_VERBS.flatMap(({ names, tags }): [string[], Scalar][] => {
    const fitting = tags
      .map((tag) => listed.filter(([, sense]) => sense.names.includes(tag)))
      .find(({ length }) => length > 0);
    const value = fitting?.length === 1 ? fitting[0]?.[0] : undefined;
    if (value === undefined || (names.includes("complete") && abandons(value, update.site, survey)))
      return [];
    return [[names, value]];
  });
  // `package` for `packaged`.
  const derived = (state ? choicesOf(state) : []).flatMap((value): [string[], Scalar][] => {
    const verb = known.some(([, other]) => other === value) ? undefined : verbBehind(keyOf(`${value}`));
    // To mark a bill as refunded refunds nothing.
    const isGrave = verb && (destroys(verb) || senseOf(verb)?.tags.includes("grave"));
    return verb && !verb.startsWith("un") && !isGrave ? [[[verb], value]] : [];
  });
  return [...known, ...derived].flatMap(([names, value]) => {
    if (!state || !isPlainWord(value)) return [];
    const to: Side = [update.command.path, nameOf(state), value];
    return names.flatMap((verb) =>
      spelled(update, verb, survey).map((from) => template([from], to, update, update.verb, survey)),
    );
  });
}

/** `issue assign 7 ana` for `issue update 7 --assignee ana`. */
function verbsForFields(update: Operation, survey: Survey): Asked[] {
  const titles = update.site.named.filter(({ name }) => /^(new-)?(name|title)$/.test(keyOf(name)));
  return update.site.named.flatMap((param) => {
    const key = keyOf(param.name);
    const verbs = [
      ...(/^(assignee|assigned-to)$/.test(key) ? ["assign", "reassign"] : []),
      ...(titles.length === 1 && titles[0] === param && !param.required ? ["rename"] : []),
      ...(isState(param) && survey.argv ? ["move", "mark", ...TRIED.state, key] : []),
      ...(/^prio(rity)?$/.test(key) && survey.argv ? ["priority", "prioritize"] : []),
    ];
    const fields = isState(param)
      ? [...TRIED.state, key]
      : param.values || /^(priority|assignee|owner)$/.test(key)
        ? [key]
        : [];
    const commands = [
      ...verbs.flatMap((verb) => spelled(update, verb, survey).slice(0, 1)),
      ...fields.flatMap((field) =>
        survey.argv
          ? spelled(update, `set-${field}`, survey).slice(0, 1)
          : ["set", "update"].flatMap((verb) =>
              spelled(update, verb, survey, [thingOf(update), field].filter(Boolean).join("-")),
            ),
      ),
    ];
    const given = survey.argv
      ? ["", "--to"]
      : [...new Set([param.name, ...fields.filter((field) => !field.includes("-"))])];
    const to: Side = [update.command.path, param.name, VALUE];
    return [...new Set(commands)].flatMap((from) =>
      given.map((name) => template([from, name, VALUE], to, update, update.verb, survey)),
    );
  });
}

const updates = (operation: Operation): boolean =>
  (kindOf(operation.verb) ?? kindOf(saidDeed(operation)?.verb ?? "")) === "update";

/** `issue update 7 --status closed` for `issue close 7`, or for `issue set-status 7 closed`. */
function statesForCommand(act: Operation, all: Operation[], survey: Survey): Asked[] {
  const update = all.find(
    (other) =>
      other !== act && updates(other) && other.prefix === act.prefix && thingOf(other) === thingOf(act),
  );
  if (!update?.site.complete || inputsOf(update).some(({ name }) => mentionsState(name))) return [];
  const state = STATE_VERBS.find(({ names }) => names.includes(act.verb))?.tags[0];
  const words = STATES.find(({ names }) => state && names.includes(state))?.names.slice(0, 2) ?? [];
  const param = inputsOf(act).find((input) => input.required && isState(input));
  const { path } = act.command;
  const pairs: [string, Side][] = param
    ? [[VALUE, [path, nameOf(param), VALUE]]]
    : words.map((word) => [word, [path]]);
  return TRIED.state.flatMap(survey.spell).flatMap((name) =>
    pairs.map(([word, to]) => ({
      ...template([update.command.path, name, word], to, act, update.verb, survey),
      real: true,
    })),
  );
}

/** `job update 7 --priority low` for `job prioritize 7 low`, which is to "set a job's priority". */
function updatesForSetter(setter: Operation, survey: Survey): Asked[] {
  const [, value, more] = setter.site.positionals;
  const deed = deedInProse(setter.command);
  if (
    !value ||
    more ||
    !setter.noun ||
    kindOf(deed?.verb ?? "") !== "update" ||
    kindOf(setter.verb) === "update"
  )
    return [];
  const fields = [keyOf(value.name), deed?.words.at(-1) ?? ""].filter(
    (field) => /^[a-z]+$/.test(field) && field !== setter.noun,
  );
  const to: Side = [setter.command.path, "", VALUE];
  return TRIED.update.flatMap((verb) =>
    spelled(setter, verb, survey)
      .slice(0, 1)
      .flatMap((from) =>
        [...new Set(fields)].map((field) =>
          template([from, `--${field}`, VALUE], to, setter, setter.verb, survey),
        ),
      ),
  );
}

/** `issue search crash` for `issue list --query crash`. */
function searches(list: Operation, survey: Survey): Asked[] {
  const [query, ...others] = list.site.named.filter(({ name }) => SEARCHES.has(keyOf(name)));
  if (!survey.argv || !query || others.length > 0 || list.site.positionals.length > 0) return [];
  const to: Side = [list.command.path, query.name, VALUE];
  return TRIED.search.flatMap((verb) =>
    spelled(list, verb, survey).map((from) => template([from, "", VALUE], to, list, verb, survey)),
  );
}

/** `snapshots list wiki`, where `snapshots [job]` lists them. Alone, `list` could be the argument. */
function verbAfterList({ verb, command, site }: Operation, { tool }: Survey): Asked[] {
  const [param, ...others] = site.positionals;
  if (verb || !site.reads || !site.complete || !param || param.required || param.repeats || others.length > 0)
    return [];
  const { path } = command;
  return [VALUE, `--${keyOf(param.name)} ${VALUE}`].map((given) => ({
    word: path,
    meaning: path,
    rank: 0,
    distance: 0,
    real: true,
    hunch: { rule: { type: "reshape", tool, command: path, from: `list ${given}`, to: VALUE } },
  }));
}

export function commandShapes(operation: Operation, all: Operation[], survey: Survey): Asked[] {
  const listed = verbAfterList(operation, survey);
  // With an argument that may be left out, a template could not tell it from the value that follows.
  if (operation.site.positionals.some(({ required, repeats }) => !required || repeats)) return listed;
  const kind = kindOf(operation.verb);
  if (kind === "list" || (!operation.verb && operation.site.reads)) return searches(operation, survey);
  const sets =
    updates(operation) ||
    kind === "move" ||
    kind === "mark" ||
    verbOf(deedInProse(operation.command)?.verb ?? "") === "update";
  return [
    ...(sets ? [...verbsForStates(operation, survey), ...verbsForFields(operation, survey)] : []),
    ...(operation.site.reads ? [] : statesForCommand(operation, all, survey)),
    ...updatesForSetter(operation, survey),
  ];
}
