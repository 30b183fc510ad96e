import { asText, isObject, type Json, type Scalar } from "../../calls/json.ts";
import {
  areOfOneKind,
  formHeld,
  formOf,
  isBody,
  isOwnQualifier,
  mayBeLacking,
  namesAnyId,
  namesDoer,
  namesList,
  namesParty,
  namesThirdParty,
  takesPairs,
} from "../../lexicon/forms.ts";
import {
  isPrivileged,
  isQuantifier,
  isTruth,
  mayNameAccess,
  namesOrdering,
  namesPlace,
  setsPolicy,
} from "../../lexicon/roles.ts";
import {
  COUNTED,
  DEGREES,
  FILLERS,
  FORMS,
  isLoaded,
  isPlainKindOf,
  mayMean,
  pointsElsewhere,
  singlesOut,
} from "../../lexicon/shortenings.ts";
import { isNumeric } from "../../lexicon/spelling.ts";
import { verbOf } from "../../lexicon/verbs.ts";
import { hasPlural, keyOf, singular, stemsIn, undashed, wordsIn } from "../../lexicon/words.ts";
import { resolveShape, spellings } from "../commands.ts";
import type { Param, Shape } from "../contract.ts";
import { type Certainty, type Policy, writing } from "./mend.ts";
import { lettersOf, type Respelling, respellings, type Spare, shortensValue } from "./spelling.ts";

export interface Meant<T> {
  choice: T;
  certainty: Certainty;
}

/** A name that the contract lacks, with the value that the caller gave it. */
export interface Stray {
  name: string;
  value: Json;
}

/** A short flag is one letter, whose case is all that tells it from another. */
const isShort = (name: string): boolean => name.length === 2 && name.startsWith("-");

const longNames = (param: Param): string[] =>
  spellings(param)
    .filter((name) => !isShort(name))
    .map(undashed);

export function listedIn(given: Shape, { contract }: Policy): Scalar[] | undefined {
  const shape = resolveShape(given, contract);
  return shape.values ?? (shape.items && resolveShape(shape.items, contract).values);
}

/** `oil change` is `oil`, though `guinea pig` is no `pig`. Several words of one value leave less room for chance. */
const spareInValue =
  (value: Scalar): Spare =>
  (word, { trailing, added }) =>
    (trailing && (FORMS.has(word) || FILLERS.has(word))) ||
    (added &&
      wordsIn(String(value)).length > 1 &&
      /^\p{L}+$/u.test(word) &&
      !isLoaded(word) &&
      !/^(un|non)|day$/.test(word) &&
      !DEGREES.has(word));

export function valuesMeant(text: string, listed: readonly Scalar[]): Meant<Scalar>[] {
  return respellings(text, listed, (value) => [String(value)], spareInValue).map(
    ({ choice, certainty, sameLetters }) => ({
      choice,
      certainty:
        sameLetters || shortensValue(text, String(choice)) ? writing(String(choice), certainty) : "rival",
    }),
  );
}

const withoutFiller = (item: string): string =>
  item.replace(/[ _-]([a-z]+)$/, (end, word) => (FILLERS.has(word) ? "" : end));

/** Each item of the value is a word that the parameter lists. Numbers and booleans fit too much to show anything. */
export function lists(param: Param, value: Json, policy: Policy): boolean {
  const listed = listedIn(param, policy);
  if (!listed) return false;
  const items = typeof value === "string" ? value.split(",") : Array.isArray(value) ? value : [];
  const isListed = (item: Json): boolean =>
    typeof item === "string" &&
    /\p{L}/u.test(item) &&
    !isTruth(item) &&
    !isQuantifier(item) &&
    item.toLowerCase() !== "auto" &&
    listed.some((choice) => [item, withoutFiller(item)].map(lettersOf).includes(lettersOf(String(choice))));
  return items.length > 0 && items.every(isListed);
}

function spareFor({ name, value }: Stray, param: Param, policy: Policy): Spare {
  return (word, { trailing, added }) => {
    const text = asText(value);
    if (policy.about.includes(singular(word)) && !isLoaded(word)) return true;
    if (pointsElsewhere(word)) {
      // `--body-file` is not `--body`, though `file_path` is `path`.
      const ofFile = wordsIn(added ? param.name : name).every(pointsElsewhere);
      return ofFile || (!added && trailing && /^\S*(\/|\.\w{1,5}$)\S*$/.test(text));
    }
    if (word === "by") return trailing && namesOrdering(added ? param.name : name.replace(/by$/i, ""));
    if (word === "email") return trailing && formOf(text) === "email";
    const leadsUpdate = (): boolean => added && !trailing && policy.verb() === "update";
    if (word === "new") return leadsUpdate();
    if ((word === "target" || word === "desired") && leadsUpdate()) return formOf(text) === "number";
    if (word === "is") return !trailing && (typeof value === "boolean" || param.type === "boolean");
    // A `user_email` is the `email` that is missing, and a `full_name` the `name`.
    if (added && !trailing && param.required && isPlainKindOf(word, undashed(param.name))) return true;
    if (word === "count")
      return trailing && typeof value !== "object" && /^\d+$/.test(text) && /s$/.test(name);
    if (!added && !trailing && singlesOut(word, wordsIn(param.name).at(-1) ?? "")) return false;
    // A bare `id` or `name` is that of the command's own thing, unless that is yet to be made.
    if (!added && !trailing && /^(id|name)$/.test(name) && !isOwnQualifier(word))
      return name === "id" && param.required === true && policy.verb() === "add";
    // A required parameter that is missing must be meant, but a last word on a number may be its unit.
    if (param.required && !added)
      return !isLoaded(word) && (!trailing || FORMS.has(word) || !isNumeric(text));
    // An optional id that is given a name matches nothing, and so does the reverse. Nor is a price or a count one.
    if (word === "id" && !added && isNumeric(text) && (formHeld(name) === "number" || hasPlural(name)))
      return false;
    if (word === "name" && !added && /^[A-Z]*-?\d+$/.test(text)) return false;
    return (
      trailing &&
      FORMS.has(word) &&
      (added || !/^(id|num|number)$/.test(word) || (/\d/.test(text) && formOf(text) !== "date"))
    );
  };
}

export function respelledParams(stray: Stray, params: readonly Param[], policy: Policy): Respelling<Param>[] {
  if (isShort(stray.name)) return [];
  const bare = { ...stray, name: undashed(stray.name) };
  const counts = COUNTED.has(singular(lettersOf(bare.name))) && isNumeric(asText(bare.value));
  return respellings(bare.name, params, longNames, (param) => spareFor(bare, param, policy)).map((found) =>
    counts && !found.sameLetters && stemsIn(found.choice.name).length === 1
      ? { ...found, certainty: "rival" }
      : found,
  );
}

/** A required parameter that is missing must be meant by some name, and this one is of its kind. */
function standsFor({ name, value }: Stray, param: Param, { contract }: Policy): boolean {
  if (!param.required || param.values || isShort(name)) return false;
  const items = [value].flat();
  const held = formHeld(param.name);
  const fits = items.length > 0 && items.every((item) => typeof item === "string" && formOf(item) === held);
  if (held === "email")
    return fits && !namesThirdParty(param.name) && (areOfOneKind(name, "to") || namesParty(name));
  if (held === "date" && !fits) return false;
  if (Array.isArray(value))
    return value.length > 0 && value.every(isObject) && !!resolveShape(param.items ?? {}, contract).fields;
  return namesAnyId(param.name)
    ? /^[a-z]+-id$/.test(keyOf(name)) && !namesDoer(name)
    : value !== null && areOfOneKind(name, param.name);
}

/** The value would fit the parameter, but the caller's name for it speaks of something else. */
function isAboutOther({ name, value }: Stray, param: Param, policy: Policy): boolean {
  if (setsPolicy(param.name) && !policy.shows() && /^-*(action|stat(e|us))$/.test(name)) return true;
  if (
    !mayMean(name, param.name) ||
    (namesPlace(name) && !namesPlace(param.name) && !/env|stage|target/i.test(param.name))
  )
    return true;
  // `--comments public` must not publish the video.
  if (param.values && isPrivileged(asText(value)) && !policy.shows()) return !mayNameAccess(name);
  return (
    policy.about.includes("file") &&
    isBody(param.name) &&
    formHeld(name) === "phrase" &&
    !/text|body/i.test(name)
  );
}

/** One `tag` may be meant to join the `tags` that an update replaces, and `--environment prod` sets no variable. */
function holdsOther({ name, value }: Stray, param: Param, policy: Policy): boolean {
  if (typeof value === "object" || lettersOf(undashed(name)) === lettersOf(undashed(param.name)))
    return false;
  if (takesPairs(param)) return !`${value}`.includes("=");
  return policy.revises() && !hasPlural(name) && namesList(param, `${value}`);
}

/** The parameters that a stray name may stand for: by its spelling, because they list its value, or by their kind. */
export function paramsMeant(
  stray: Stray,
  params: readonly Param[],
  isGiven: (param: Param) => boolean,
  policy: Policy,
): Meant<Param>[] {
  const respelled = respelledParams(stray, params, policy);
  const isRespelled = (param: Param): boolean =>
    policy.allows("spelling") &&
    respelled.some(({ choice, certainty }) => choice === param && certainty === "sure");
  const listing =
    policy.allows("places") && !respelled.some(({ sameLetters }) => sameLetters)
      ? params.filter(
          (param) =>
            !isRespelled(param) && (lists(param, stray.value, policy) || standsFor(stray, param, policy)),
        )
      : [];
  return [
    ...(policy.allows("spelling") ? respelled : []),
    ...listing.map(
      (choice): Meant<Param> => ({
        choice,
        certainty: isAboutOther(stray, choice, policy) ? "rival" : "guess",
      }),
    ),
  ].flatMap(({ choice, certainty }) =>
    isGiven(choice)
      ? []
      : [
          {
            choice,
            certainty: holdsOther(stray, choice, policy) ? "rival" : writing(choice.name, certainty),
          },
        ],
  );
}

/** `--labels a,b` names two, which `--label a,b` would store as one. */
export function holdsSeveral({ name, value }: Stray, param: Param): boolean {
  return typeof value === "string" && value.includes(",") && hasPlural(name) && !hasPlural(param.name);
}

/**
 * An empty value may be the point of a call: it clears a field in an update, is all that an action is told,
 * or asks a listing for what is unassigned. Not so where the caller fills in every parameter, as under a strict schema, and gives some optional a value.
 */
export function mayDrop(
  param: Param,
  given: ReadonlyMap<Param, Json>,
  all: readonly Param[],
  policy: Policy,
): boolean {
  if (param.required || !policy.allows("empties")) return false;
  const isEmpty = (value: Json): boolean => value === null || value === "";
  const sets = ([other, value]: [Param, Json]): boolean => !other.required && !isEmpty(value);
  const isAll = [...given.values()].every(isEmpty);
  const isActedOn = policy.about.some(
    (word) => verbOf(word) && lettersOf(undashed(param.name)).startsWith(word),
  );
  const asksForNone = given.size === 1 && mayBeLacking(param.name) && policy.shows();
  const isThePoint = asksForNone || policy.revises() || (policy.verb() === "act" && (isAll || isActedOn));
  return !isThePoint || (all.every((other) => given.has(other)) && [...given].some(sets));
}
