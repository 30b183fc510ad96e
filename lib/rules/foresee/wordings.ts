import { actOf } from "../../lexicon/acts.ts";
import { type Deed, deedInProse, thingInProse, verbBehind } from "../../lexicon/deeds.ts";
import { takesAway } from "../../lexicon/destructive.ts";
import { isTaking, TRIED } from "../../lexicon/habits.ts";
import { isThing } from "../../lexicon/things.ts";
import { picksSome } from "../../lexicon/values.ts";
import { ENTERS, FILINGS, GENERAL, PARTICLES, UNPARTICULAR } from "../../lexicon/verb-sorts.ts";
import { kindOf, ORIGINATING, senseOf, VIEWS, verbOf } from "../../lexicon/verbs.ts";
import { singular, stemsIn, wordsIn } from "../../lexicon/words.ts";
import { pathWords } from "../../runtime/commands.ts";
import { nodeOf } from "../interface.ts";
import { needsInput, nounsLike, type Operation, saidDeed } from "./operations.ts";
import { countingNames, plainReadsFor, takesOwnId } from "./roles.ts";
import { type Survey, singularKey } from "./survey.ts";

// The verbs and nouns that may stand for a command's own.

/** See `Reading` for its rank, and `Asked` for its distance. */
export interface Choice {
  key: string;
  rank: number;
  distance: number;
}

export const choices = (keys: string[], rank: number, from = 0, step = 0.25): Choice[] =>
  keys.map((key, at) => ({ key, rank, distance: from + at * step }));

export const isPlural = (noun: string): boolean => singularKey(noun) !== noun;

/** A verb that says enough with no noun: `return`, but not `add`. */
export const isParticular = (verb: string): boolean =>
  verb.length > 3 && !UNPARTICULAR.has(kindOf(verb) ?? "create");

export function givesMany(operation: Operation): boolean {
  const said = saidDeed(operation);
  const kind = kindOf(operation.verb) ?? kindOf(said?.verb ?? "");
  if (kind === "list" || kind === "search") return true;
  if (!operation.verb) return isPlural(operation.noun) && (!said || verbOf(said.verb) === "read");
  return kind === "get" && isPlural(said?.noun ?? operation.noun) && !needsInput(operation);
}

/** One kind of reading is asked for by the verb of another, where the tool has no other use for it. */
function otherReads(operation: Operation, { argv }: Survey): string[] {
  const { verb } = operation;
  if (!givesMany(operation))
    return !argv && kindOf(verb) === "get" && needsInput(operation) ? ["find", "lookup"] : [];
  if (kindOf(verb) === "search") return needsInput(operation) ? [] : ["list"];
  if (!argv) return TRIED.find;
  return TRIED.list;
}

/** `log-harvest` shows no log, if it is said to record one. */
const isMisnamed = (operation: Operation): boolean =>
  kindOf(operation.verb) === "history" && verbOf(saidDeed(operation)?.verb ?? "") === "add";

const isAbout = (noun: string, { words }: Deed, survey: Survey): boolean =>
  nounsLike(noun, survey).some((one) => [words.join("-"), words.at(-1) ?? ""].map(singularKey).includes(one));

/** `test result 7 4.2` for `test record`, which is to "enter the result of a test". With no value it could be a question. */
const namesWhatIsEntered = ({ site, noun }: Operation, { verb, words, rest }: Deed): boolean =>
  ENTERS.has(verb) &&
  words.length === 1 &&
  /^(of|for) /.test(rest) &&
  rest.endsWith(` ${noun}`) &&
  [...site.positionals, ...site.named].filter(({ required }) => required).length > 1;

/** The verb that its description opens with, where that says more than "show" or "change": `check` for `lint`. */
function openingVerbs({ command, verb, noun, site }: Operation): string[] {
  const [, first = "", next = ""] = /^([a-z]+) ([a-z]+)/.exec(command.summary?.toLowerCase() ?? "") ?? [];
  // In `dnssec sign ZONE` the group is what starts; in `job unwatch JOB` the job goes on.
  const isFeature =
    noun &&
    site.subject &&
    !isThing(singularKey(noun)) &&
    site.subject !== singularKey(noun) &&
    command.path.includes(" ");
  if (/^(start|stop)$/.test(first) && next.endsWith("ing"))
    return isFeature ? [first === "start" ? "enable" : "disable"] : [];
  if (/^brings? (\w+ )*?back\b/i.test(command.summary ?? ""))
    return ["restore", "recover", /archive/.test(command.summary ?? "") ? "unarchive" : "undelete"];
  const said = [first, singular(first)].find((word) => verbOf(word) ?? senseOf(word));
  const isParticle = PARTICLES.has(next) || deedInProse(command)?.verb.includes("-");
  if (!said || isParticle || GENERAL.has(kindOf(said) ?? "") || (site.reads && said !== "check")) return [];
  return [said, ...(senseOf(said)?.names ?? [])].filter((word) => word !== verb);
}

/** To "add a video to a playlist" makes neither. */
function joinsTwo({ command, noun, verb }: Operation, { nouns }: Survey): boolean {
  const { words = [], rest = "" } = (verb === "add" && deedInProse(command)) || {};
  return nouns.has(singular(words.join("-"))) && words.join("-") !== noun && rest.endsWith(` ${noun}`);
}

export function verbsFor(operation: Operation, all: Operation[], survey: Survey): Choice[] {
  const { verb, noun, site } = operation;
  const deed = saidDeed(operation);
  const said = deed?.verb ?? "";
  const misnamed = isMisnamed(operation);
  // Nor does `log-temp`, so that its `history` is another command.
  const own = misnamed || (kindOf(verb) === "history" && !site.reads) ? senseOf("record") : senseOf(verb);
  // "Show a booking's history" does not make `booking history` the way to show a booking.
  const isOwn = [noun, site.subject].some((thing) => thing && deed && isAbout(thing, deed, survey));
  const sameThing = !verb || !noun || isOwn;
  const restates = verbOf(verb) === "act" && (verbOf(said) === "add" || (isOwn && verbOf(said) !== "read"));
  // `member lookup` is to "show one member", and `log` to "list firings".
  const showsPlainly =
    verbOf(verb) === "read" &&
    /^(search|history)$/.test(kindOf(verb) ?? "") &&
    (noun ? isOwn && kindOf(said) === "get" && kindOf(verb) === "search" : said === "list");
  const isOpen = !verbOf(verb) || misnamed || restates || showsPlainly;

  const told = isOpen && deed && (sameThing || verbOf(said) === "add") ? deed : undefined;
  const originates =
    deed &&
    noun &&
    !site.reads &&
    !isPlural(deed.noun) &&
    (FILINGS.has(verb) || (ORIGINATING.has(said) && isAbout(noun, deed, survey))) &&
    !takesOwnId(operation, all);
  // Where a library discharges what it is given back, `checkout` is for the command that lends.
  const isTakenElsewhere = (word: string): boolean => {
    const claimed = all.some(
      (other) =>
        other !== operation &&
        other.noun === noun &&
        senseOf(deedInProse(other.command)?.verb ?? "")?.loose.includes(word) &&
        word.includes("out"),
    );
    return (
      claimed ||
      (word === "check" &&
        !site.reads &&
        said !== "check" &&
        !/^check/i.test(operation.command.summary ?? ""))
    );
  };
  // A tool that closes one thing and completes another tells the two apart.
  const closesOthers = all.some((other) => other.verb === "close");
  // `request queue` shows one.
  const synonyms =
    (site.reads && verb === "queue") || joinsTwo(operation, survey)
      ? []
      : (own?.names ?? []).filter((name) => name !== verb);
  return [
    ...choices([verb], 0),
    ...choices(synonyms, 1, 0.25),
    ...choices(told ? [said] : [], 1, 0.5),
    ...choices(told ? [...(senseOf(said)?.names ?? []), told.written ?? said] : [], 2, 1),
    ...choices(originates || isTaking(verb, singularKey(noun)) ? TRIED.create : [], 2, 0.5),
    ...choices(own?.loose.filter((word) => !isTakenElsewhere(word)) ?? [], 2, 1.5),
    ...choices(told && verbOf(said) !== "add" ? (senseOf(said)?.loose ?? []) : [], 3, 1.5),
    ...choices(said === "create" ? actOf(deed?.words.at(-1) ?? "") : [], 2, 1),
    ...choices(noun && deed && namesWhatIsEntered(operation, deed) ? deed.words : [], 2, 1),
    ...choices(openingVerbs(operation), 3, 0.5),
    ...choices(countingNames(operation, all), 3, 1),
    ...choices(plainReadsFor(operation, all), 3, 0.5),
    ...choices(site.reads || !verb ? otherReads(operation, survey) : [], 3, 1),
  ].filter(({ key, rank }) => key !== "close" || rank < 2 || key === said || !closesOthers);
}

/** To "search the mailbox" lists no mailboxes. */
const searchesIn = ({ verb, words }: Deed): boolean =>
  kindOf(verb) === "search" && !isPlural(words.join("-"));

/** What the description of its group, or of the group's listing, calls the command's things. */
function describedAs({ noun, prefix, command }: Operation, all: Operation[], survey: Survey): string[] {
  const group = survey.argv ? nodeOf(survey.contract, pathWords(command.path).slice(0, -1).join(" ")) : null;
  const list = all.find((one) => one.noun === noun && one.prefix === prefix && givesMany(one));
  const listed = list && saidDeed(list);
  const phrases = [
    group?.path && group.command && thingInProse(group.command),
    listed && !searchesIn(listed) && listed,
  ];
  // `obs` is short for what its group calls observations.
  const whole = wordsIn((group?.path && group.command?.summary) || "").filter(
    (word) => word.startsWith(noun) && isThing(singular(word)),
  );
  return phrases
    .flatMap((phrase) => (phrase && !phrase.words.some(picksSome) ? phrase.words.slice(-1) : []))
    .concat(whole)
    .map(singularKey)
    .filter((word) => !all.some((one) => stemsIn(one.noun).includes(word)))
    .flatMap((word) => nounsLike(word, survey));
}

/** "A varroa treatment" is also a treatment, where the tool has no other. */
function objectsOf({ verb, words }: Deed, all: Operation[], survey: Survey): string[] {
  const head = singularKey(words.at(-1) ?? "");
  const isOnly = (): boolean =>
    !survey.nouns.has(head) &&
    all.filter((one) => stemsIn(one.command.summary ?? "").includes(head)).length === 1;
  // Where `schedule` makes a show, "scheduled shows" are all that there are.
  const isOrigin = (word: string): boolean =>
    all.some((one) => one.verb === verbBehind(word) && deedInProse(one.command)?.verb === "create");
  const isWhole =
    words.slice(0, -1).every(isOrigin) ||
    (verb === "create" && words.length === 2 && survey.nouns.has(words[0] ?? "")) ||
    (verbOf(verb) !== "read" && isThing(head) && !words.some(picksSome) && isOnly());
  const short = words.length > 1 && isWhole ? nounsLike(head, survey) : [];
  return [...nounsLike(words.join("-"), survey), ...short];
}

/** With this noun, a general verb would ask for something else than the command does. */
function misleads(
  operation: Operation,
  verb: string,
  thing: string,
  all: Operation[],
  survey: Survey,
): boolean {
  const { noun, site, command, verb: own } = operation;
  const isLike = (one = ""): boolean => one !== "" && nounsLike(one, survey).includes(thing);
  if (verb === own || verbOf(own) === verbOf(verb)) return false;
  // `room add` books no room, and `user add` bans nobody.
  if (verbOf(verb) === "add")
    return (
      takesAway(command, thing) ||
      (kindOf(own) === "book" && (isLike(site.subject) || (isLike(noun) && takesOwnId(operation, all))))
    );
  // `server orphans` is no `server list`, unless it is said to show plain servers.
  const isPicked = own !== "" && !kindOf(own) && !VIEWS.has(own) && !needsInput(operation);
  const object = singularKey(saidDeed(operation)?.noun ?? "");
  return isPicked && /^(list|get)$/.test(kindOf(verb) ?? "") && !isLike(object);
}

/** The nouns that go with a verb. The command's own verb acts on its input, and its description's on what that says. */
export function nounsFor(operation: Operation, verb: string, all: Operation[], survey: Survey): Choice[] {
  const { noun, site } = operation;
  const said = saidDeed(operation);
  const [own = "", ...others] = noun
    ? new Set([...nounsLike(noun, survey), ...describedAs(operation, all, survey)])
    : [];
  const isOwnVerb = verb === operation.verb || senseOf(operation.verb)?.names.includes(verb);
  const input = isOwnVerb && !noun && site.subject ? nounsLike(site.subject, survey) : [];
  // "Browse the stock" is no `stock list`, where that is another group, nor "link two issues" `issues create`.
  const isElsewhere =
    (site.reads || (verbOf(verb) === "add" && verbOf(said?.verb ?? "") !== "add")) &&
    noun !== "" &&
    all.some((one) => one.noun !== noun && singularKey(one.noun) === singularKey(said?.noun ?? noun));
  // To "refund a payment" creates none.
  const isActedOn =
    noun !== "" &&
    said &&
    (verbOf(verb) === "add"
      ? isOwnVerb && verbOf(said.verb) !== "add" && !ORIGINATING.has(said.verb)
      : searchesIn(said) && kindOf(verb) !== "search");
  const object =
    said && !isElsewhere && !isActedOn && (!isOwnVerb || input.length === 0)
      ? objectsOf(said, all, survey)
      : [];
  // `create` alone would not say that it is a snapshot of a job that is created.
  const isClear =
    isOwnVerb ||
    (!noun && actOf(said?.words.at(-1) ?? "").includes(verb)) ||
    (noun !== "" && isMisnamed(operation)) ||
    !said ||
    verbOf(said.verb) !== "add" ||
    (noun
      ? own === object[0] ||
        (others.includes(singularKey(said.words.at(-1) ?? "")) && !takesOwnId(operation, all))
      : !site.subject || site.subject === object[0]);
  // `add_issue_comment` is asked for as `add_comment`: its required input says of what.
  const [, owner = "", head = ""] = /^([^-]+)-([^-]+)$/.exec(own) ?? [];
  const isOnly = (): boolean =>
    !all.some(
      (other) =>
        other !== operation &&
        kindOf(other.verb) === kindOf(operation.verb) &&
        stemsIn(other.noun).includes(head),
    );
  const isTold = (thing: string): boolean =>
    site.named.some(({ name }) => stemsIn(name)[0] === thing) || site.subject === thing;
  const shorter = /^(detail|info)$/.test(head)
    ? [owner]
    : needsInput(operation) && isThing(head) && isTold(owner) && isOnly()
      ? [head]
      : [];
  return [
    ...choices(isClear ? [own] : [], 0),
    ...choices(isClear ? others : [], 1, 1.5),
    ...[input, object].flatMap(([first, ...rest]) => [
      ...choices(first ? [first] : [], own ? 2 : 0, 0.5),
      ...choices(rest, own ? 3 : 1, 2),
    ]),
    ...choices(shorter, 2, 1),
    // `add_incident_note`, for what is to "add a note" to the incident that it is given.
    ...choices(
      !survey.argv && site.subject && verbOf(verb) === "add"
        ? object
            .slice(0, 2)
            .flatMap((thing) => (thing.includes(`${site.subject}`) ? [] : `${site.subject}-${thing}`))
        : [],
      2,
      1,
    ),
  ].filter(({ key }) => !misleads(operation, verb, key, all, survey));
}
