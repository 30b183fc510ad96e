import { isOtherDay } from "../../lexicon/days.ts";
import { isOwnQualifier } from "../../lexicon/forms.ts";
import { BOUNDS, ENDS, TRIED } from "../../lexicon/habits.ts";
import { choicesOf, holdsMany, isSwitch } from "../../lexicon/legend.ts";
import { OPENINGS } from "../../lexicon/meanings.ts";
import { misleads } from "../../lexicon/misleading-names.ts";
import { IDENTIFIERS, namesAmount } from "../../lexicon/parameters.ts";
import { isCalled, isDated, isReplaced, namesInProse, proseOf, statedUnit } from "../../lexicon/prose.ts";
import { singlesOut } from "../../lexicon/shortenings.ts";
import { SAYS, sensesAt } from "../../lexicon/signs.ts";
import { otherSpellings } from "../../lexicon/spelling.ts";
import type { Sense } from "../../lexicon/thesaurus.ts";
import { isThing, otherWordsFor } from "../../lexicon/things.ts";
import { spellingsOfUnit, withoutUnits } from "../../lexicon/units.ts";
import { isStateWord, STATES } from "../../lexicon/values.ts";
import { keyOf, plural, wordsIn } from "../../lexicon/words.ts";
import { groupBy } from "../../memo.ts";
import type { Param } from "../../runtime/contract.ts";
import { hintedNames, namesByMeasure } from "./hinted-names.ts";
import { type Site, type Survey, singularKey, stemKey } from "./survey.ts";
import { sensesAmong } from "./values.ts";

/** A name that a model may give a parameter, and how it was come by. */
export interface OtherName {
  key: string;
  /** `own` is made of the contract's words for the parameter; the others come from the lexicon. */
  from: "own" | "tight" | "loose";
  /** The lexicon lists it with the parameter's very name, which outweighs a difference in their words. */
  vouched?: boolean;
  /** It gives way to any other meaning of the word. */
  hinted?: boolean;
}

const tagged = (from: OtherName["from"], keys: string[]): OtherName[] => keys.map((key) => ({ key, from }));

/** Other words for a thing, unless the tool has its own use for them. */
export const unusedWordsFor = (thing: string, { nouns, sitesOf }: Survey): string[] =>
  otherWordsFor(thing).filter((word) => !nouns.has(word) && !sitesOf.has(word));

function identifiers(key: string, param: Param, site: Site, survey: Survey): OtherName[] {
  const words = key.split("-");
  const last = words.pop() ?? "";
  const thing = words.join("-") || (site.subject ?? site.nouns.at(-1));
  const isSource =
    key === "code" && SAYS.sourceCode.test(`${site.command} ${proseOf(param)}`.replaceAll("_", " "));
  if (
    !IDENTIFIERS.has(last) ||
    !thing ||
    isSource ||
    (words.length === 0 && (!param.required || last === "key"))
  )
    return [];
  // A filter that is given a name for an id finds nothing, where a required id is refused.
  const denied = wordsIn(/\bnot\b[^.]*/.exec(proseOf(param))?.[0] ?? "");
  const ends = param.required ? TRIED.id.filter((end) => end === last || !denied.includes(end)) : [last];
  const bare = param.required || param.type === "integer";
  const forms = (word: string): string[] => [...ends.map((end) => `${word}-${end}`), ...(bare ? [word] : [])];
  // `get_email` takes a `message_id`.
  const alike = param.required ? site.nouns.filter((noun) => otherWordsFor(noun).includes(thing)) : [];
  return [
    ...tagged("own", [
      ...(param.required && (site.nouns.includes(thing) || words.length === 0) ? ends : []),
      ...forms(thing),
    ]),
    ...alike
      .flatMap((noun) => tagged("own", [last, `${noun}-${last}`]))
      .map((name) => ({ ...name, vouched: true })),
    ...tagged(
      "tight",
      unusedWordsFor(thing, survey).flatMap((word) =>
        forms(word).filter((form) => /^[^-]+$|-id$/.test(form) || form.endsWith(last)),
      ),
    ),
  ];
}

/** `--no-billable` for `--non-billable`, and `--include-archived` for an `--all` that is said to. */
function switchNames(key: string, param: Param, { reads, named }: Site): OtherName[] {
  const [opening = "", ...rest] = key.split("-");
  const alike = (rest.length > 0 && OPENINGS.find((words) => words.includes(opening))) || [];
  const included =
    reads && key === "all"
      ? /^(?:also )?(?:includes?|show|list) ([a-z]+ed)\b/i.exec(proseOf(param))?.[1]
      : undefined;
  const isAll =
    reads &&
    opening === "include" &&
    isStateWord(rest.join("-")) &&
    named.filter(({ name }) => /include/.test(name)).length === 1;
  const bare = /^only-(.+)|(.+)-only$/.exec(key)?.slice(1).find(Boolean);
  const narrowed = bare ?? (reads && rest.length === 0 && /^only\b/i.test(proseOf(param)) ? key : undefined);
  return [
    ...alike.map((word) => [word, ...rest].join("-")),
    ...(included ? [`include-${included}`, `with-${included}`] : []),
    ...(isAll ? ["all"] : []),
    ...(narrowed ? [narrowed, `only-${narrowed}`, `${narrowed}-only`] : []),
  ].map((other) => ({ key: other, from: "own", vouched: true }));
}

function variations(key: string, param: Param, site: Site, survey: Survey): OtherName[] {
  const senses = (word: string): Sense[] => sensesAt(word, param, site, survey.argv);
  // A day that is set is no bound, so `--until` loses nothing as `--back`, the "return date".
  const isDay = !site.reads && isDated(param) && key.includes("-");
  const whole = [
    ...senses(key).flatMap(({ names, loose }) => [
      ...tagged("tight", names).map((name) => ({ ...name, vouched: key === keyOf(param.name) || isDay })),
      ...tagged("loose", loose).map((name) => ({ ...name, vouched: isDay })),
    ]),
    ...tagged("loose", isSwitch(param) || choicesOf(param).length > 0 ? [] : otherWordsFor(key)),
  ];
  const [, qualifier, head = ""] = /^([^-]+)-([^-]+)$/.exec(key) ?? [];
  if (isSwitch(param)) return [...whole, ...switchNames(key, param, site)];
  if (!qualifier) return [...whole, ...identifiers(key, param, site, survey)];
  // `ends-before` for `ending-before`.
  const lasts =
    /^(by|before|after)$/.test(head) && /^(expir|end|start|clos|renew)(e|es|s|ing|y)?$/.exec(qualifier)?.[1];
  if (lasts)
    return tagged(
      "own",
      [/[rs]$/.test(lasts) ? "es" : "s", "ing"].map((end) => `${lasts}${end}-${head}`),
    );
  // `placed_since` is the only `since` of its listing.
  const isBound = site.reads && BOUNDS.has(head) && isDated(param) && !isOtherDay(param, site);
  if (isBound && site.named.filter(({ name }) => keyOf(name).endsWith(head)).length === 1)
    return [...whole, ...tagged("own", [head]), ...variations(head, param, site, survey)].map((name) => ({
      ...name,
      vouched: true,
    }));
  if (head === "by") return [...whole, ...tagged("own", param.required ? [head] : [])];
  if (IDENTIFIERS.has(head)) return [...whole, ...identifiers(key, param, site, survey)];
  const others = unusedWordsFor(qualifier, survey);
  const heads = senses(head).flatMap(({ names }) => names.filter((name) => !name.includes("-")).slice(0, 3));
  // The `--minutes` of a meeting are not its `--reminder-minutes`.
  const aboutThing =
    (isThing(qualifier) &&
      !namesAmount(head) &&
      !singlesOut(qualifier, head) &&
      !/^(dir|columns)$/.test(head)) ||
    site.nouns.includes(qualifier);
  return [
    ...whole,
    ...tagged("own", [
      ...((param.required && !singlesOut(qualifier, head)) || aboutThing ? [head] : []),
      ...(head === "name" && !site.nouns.includes(qualifier) ? [qualifier] : []),
      ...(head === "address" && /^(sender|recipient)$/.test(qualifier) ? [qualifier] : []),
      ...ENDS.flatMap((names) =>
        names.has(qualifier) && param.position === undefined && !isDated(param) ? [...names].slice(0, 4) : [],
      ).map((end) => `${end}-${head}`),
      ...(/^(min|max)$/.test(qualifier) ? [`${head}-${qualifier}`] : []),
    ]),
    ...tagged("tight", [
      ...others.map((word) => `${word}-${head}`),
      ...heads.flatMap((word) => (word === qualifier ? [] : `${qualifier}-${word}`)),
    ]),
    ...tagged("loose", [
      ...(head === "name" ? others : []),
      ...(site.nouns.includes(qualifier) ? heads : []),
    ]),
  ];
}

/** A name that says the measure, which is the only kind that a caller's number can be trusted under. */
const measured = (keys: string[], param: Param): string[] =>
  spellingsOfUnit(statedUnit(param) ?? "")
    .slice(0, 2)
    .flatMap((name) => keys.map(withoutUnits).flatMap((key) => (key ? `${key}-${name}` : [])));

/** Every name that a model may give the parameter, the unsafe among them too: they make others ambiguous. */
export function otherNames(param: Param, site: Site, survey: Survey): OtherName[] {
  const many = holdsMany(param);
  const own = many ? singularKey(keyOf(param.name)) : keyOf(param.name);
  const told = namesInProse(param, site.reads).map((key) => (many ? singularKey(key) : key));
  // "Repository owner" adds nothing to `owner` that a caller would write, as "commit message" does on a commit.
  const isNew = (key: string): boolean =>
    !key.endsWith(`-${own}`) || key.startsWith("add-") || site.nouns.includes(key.slice(0, -own.length - 1));
  // Whatever it is called, a choice among states is a status.
  const states =
    sensesAmong(STATES, param).length * 2 > Math.max(choicesOf(param).length, 2) &&
    !choicesOf(param).includes("off")
      ? ["status"]
      : [];
  // A "patron card number" picks a patron.
  const picked = told
    .flatMap((key) => /^([a-z]+)-[a-z]+-(?:number|id|code)$/.exec(key)?.slice(1) ?? [])
    .filter((thing) => param.required && isThing(thing));
  const said = [
    ...told.filter(isNew),
    // The required `name` is an "emoji name".
    ...told
      .filter((key) => own === "name" && param.required && /^[a-z]+-name$/.test(key))
      .map((key) => key.slice(0, -5))
      .filter((word) => !isOwnQualifier(word)),
    ...picked.map((thing) => `${thing}-id`),
    ...namesByMeasure(own, param),
    ...states,
  ];
  const found = [
    ...tagged("own", [...said, ...otherSpellings(own)]),
    ...tagged("loose", hintedNames(param, told, site)).map((name) => ({ ...name, hinted: true })),
    ...[...new Set([own, ...said.filter((key) => key !== "name")])].flatMap((key) =>
      variations(key, param, site, survey),
    ),
  ];
  const all = [
    ...found,
    ...tagged(
      "own",
      measured([own, ...said, ...found.filter(({ from }) => from === "tight").map(({ key }) => key)], param),
    ),
  ];
  const plurals = many
    ? all
        .filter(({ key }) => !/^-|(^|-)(by|to|assign|desc)$/.test(key))
        .map((name) => ({ ...name, key: name.key.replace(/[^-]+$/, plural) }))
    : [];
  // One `guest` may be meant to join those that an update would replace.
  const replaces = many && isReplaced(param, site.command);
  // Beside a list of objects, `sku` is a field of one of them.
  const names = [...(param.items?.fields || replaces ? [] : all), ...plurals].filter(
    ({ key }) => stemKey(key) !== stemKey(param.name) && !misleads(key, param, site),
  );
  // A name that is come by in several ways counts by the surest.
  return [...groupBy(names, ({ key }) => key)].map(([key, same]) => ({
    key,
    from: (["own", "tight"] as const).find((way) => same.some(({ from }) => from === way)) ?? "loose",
    vouched: same.some(({ vouched }) => vouched) || isCalled(param, key, site.reads),
    hinted: same.every(({ hinted }) => hinted),
  }));
}
