import { spellingsOfUnit } from "./units.ts";
import { setOf, wordsIn } from "./words.ts";

// What common words of interfaces mean. An axis is a set of meanings that exclude each other, written
// with `|` between the meanings and spaces between the words for one meaning.

export type Axis = Set<string>[];

const axis = (text: string): Axis => text.split("|").map(setOf);

const LEAVING_OUT = setOf("no non not without skip exclude hide omit");
const TAKING_OUT = setOf("strip remove");
/** Words that open a switch's name, and stand for each other there. */
export const OPENINGS = [LEAVING_OUT, TAKING_OUT, setOf("include with show")].map((words) => [...words]);
const NEGATIONS = new Set([
  ...LEAVING_OUT,
  ...TAKING_OUT,
  ...setOf("excluded excluding except ignore disable delete drop unset clear deny invert"),
]);

/** A switch's description that says what is left out. */
export const saysLeavesOut = (prose: string): boolean =>
  LEAVING_OUT.has(wordsIn(prose)[0] ?? "") || /^(ignore|leave out|do not|don't)\b/i.test(prose);

/** "Ignore case" says how to match, and leaves nothing out; a `case_no` is a number. */
export const isNegated = (words: string[]): boolean =>
  words.some(
    (word, at) =>
      NEGATIONS.has(word) &&
      words[at + 1] !== "case" &&
      !(word === "no" && at > 0 && at === words.length - 1),
  );

/** Values that turn a parameter off, as a negation in its name would. */
export const NOTHINGS = setOf("none never off false null nobody neq ne nin");

export const COMPARISONS = axis("min minimum least gt gte above | max maximum most lt lte below");

/** Names for how many results to give. */
export const LIMITS = setOf("limit count top first take num n results page");

/** An axis of units, each in all its spellings. A word that names no unit stands for itself. */
const units = (text: string): Axis =>
  axis(text).map(
    (words) =>
      new Set(
        [...words].flatMap((word) => [word, ...spellingsOfUnit(word).filter(({ length }) => length > 1)]),
      ),
  );

/** They change how a value is read, so that losing or gaining one changes the answer. */
export const QUALIFIERS = [
  COMPARISONS,
  ...[
    "ns nanos | ms | sec | mins | hour hours | day days | week weeks | month months | year years",
    "bytes | kb kib | mb mib | gb gib | chars characters | lines | pct | cents | usd | eur | gbp",
    "mm | cm | metres | km | miles | inches | ft | sqm | sqft",
    "mg | grams | kg | tonnes | lb | oz | ml | litres | gallons",
    "celsius | fahrenheit | kelvin | watts | kw | kwh | mph | kph kmh | kbps | mbps",
  ].map(units),
  ...[
    "before until till older | after since newer",
    "append | prepend | add",
    "hourly | daily | weekly | monthly | yearly annual",
    "gross | net | remaining",
    "cc | bcc blind hidden | reply",
    "regex regexp | glob | prefix | suffix",
  ].map(axis),
];

/** Last in a name of several words, they say that the value only points at the thing: `--body-file`. */
export const INDIRECTIONS = axis("file path filename filepath | url uri");

export const OPPOSITES = [
  "from source src sender | to target dest destination dst recipient",
  "start begin end stop finish until | duration length",
  "start begin since after | end stop finish until before",
  "first head top | last tail bottom",
  "oldest earliest | newest latest",
  "asc ascending | desc descending",
  "input in | output out",
  "old previous prev | new next",
  "parent | child children",
  "base | head",
  "local | remote | global",
  "read readonly | write | admin",
  "import | export",
  "upload | download",
  "allow accept approve approved | deny reject rejected",
  "created creation issued | updated modified | closed | merged | due",
  "blocks blocking | blocked",
  "debit | credit",
  "payer sender | payee recipient",
  "width | height",
  "ignore insensitive | sensitive",
  "and all | or any",
  "true yes on enable enabled | false no off disable disabled",
  "quiet silent | verbose",
].map(axis);

/** What a parameter is about. A word that can mean two things stands under both. */
export const SUBJECTS = axis(
  "limit count max top first last take num n size results per | page | offset skip | cursor after | " +
    "author creator reporter owner user | assignee assigned assign owner user | reviewer | " +
    "label tag category keyword | state status | priority severity urgency | milestone | " +
    "project workspace repo repository | team group org organization owner workspace | branch ref | " +
    "title name subject summary | body description desc content text message comment note summary | " +
    "search query q keyword term text filter | sort order | format output | env environment | " +
    "effort complexity difficulty | risk | impact | region zone | host | port | timeout | retries | email | password",
);

/** Words that callers swap between attempts. Some differ too much for a rule to swap them. */
export const LOOSELY_ALIKE = axis(
  "done completed complete closed finished resolved | open todo unstarted new pending | " +
    "started progress active doing running | status state | limit first max count | sort order | " +
    "create add post | delete remove rm destroy",
);
