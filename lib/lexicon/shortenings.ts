import { INDIRECTIONS, isNegated, OPPOSITES, QUALIFIERS, SUBJECTS } from "./meanings.ts";
import { isPrecaution, namesOrdering, namesOutputFields, namesState } from "./roles.ts";
import { setOf, stemsIn, wordsIn } from "./words.ts";

// What may be cut from a name, or added to it, without making it the name of something else.

/** Words in their own right, which shorten no longer word: `name` is not `namespace`, nor `count` `country`. */
export const WHOLE_WORDS =
  setOf(`add age all any auth author back bar base bin book box cap car card case cat check
  code color command count data date day down end file fix for form get head host hour item java key kind lab last line link
  list lock log low mail map mark meter min mode name net new non not note now off one over own page part pass pay
  per pin plan play port post print pro product range rate read real return role room run sale set show side
  sign size sort start state step stop sub tab table tag team term test text time top type under unit user view war
  week win word work year zone`);

/** Endings that any word may gain or lose: `closed`, `minimum`, `filename`. */
export const ENDINGS = setOf("d ed ing imum name");

/** With a number, the plural counts them and the singular picks one. */
export const COUNTED = setOf("page line row day week month year hour");

/** Names for what identifies the thing that a command is about. */
export const IDENTIFIERS = setOf("id name key ref number");

const SEARCHES = setOf("contains find grep keyword match pattern query search");

/** Last in a name, they only say what form the value has: `--due-date`, `updatedAt`, `filename`. */
export const FORMS = setOf("address at code date id name num number on results text time value");

/** Last in a value, they only say what sort of thing it is: `oil change`, `express service`. */
export const FILLERS = setOf(
  "amount appointment area change class cycle job level mode plan priority room service session shift size style tier treatment type visit work zone",
);

/** They make a value more, less or other than it is: `partly paid`, `north car park`. */
export const DEGREES = setOf(
  "almost and awaiting but central double east ex extra former half lower near nearly new next north off or out over part partial partially partly pending post pre semi south sub super under upper very west",
);

/** Keys that hold an operation's whole input, and say nothing of it. */
export const WRAPPERS = setOf(
  "args arguments attributes changes data fields input options parameters params patch payload properties " +
    "request updates",
);

/** Keys that hold the conditions of a search. */
export const FILTERS = setOf("criteria filter filters query where");

/** An object that says nothing of its fields. In an update, a filter tells the old values from the new. */
export const gathersOnly = (key: string, inUpdate: boolean): boolean =>
  WRAPPERS.has(key) ||
  (FILTERS.has(key) ? !inUpdate : /^(update|body|((date|time)-)?(range|period|window))$/.test(key));

const RELATIVES = setOf(
  "base child current default fallback from if input less old other parent prev previous source src than unless wait was expect expected",
);

export const pointsElsewhere = (word: string): boolean => INDIRECTIONS.some((words) => words.has(word));

/** The word changes how a value is read: a negation, a unit, a bound, an order, or a place in a relation. */
export const isLoaded = (word: string): boolean =>
  isNegated([word]) ||
  RELATIVES.has(word) ||
  pointsElsewhere(word) ||
  namesOrdering(word) ||
  isPrecaution(word) ||
  QUALIFIERS.some((axis) => axis.some((words) => words.has(word)));

const OF_MANY_KINDS = setOf("address amount cost date email fee phone price rate total");
const PLAIN_KINDS = setOf("client contact customer guest unit user");

/** A thing has several prices, days and addresses, and the first word says which: a `stop_price` is not the `price`. */
export const singlesOut = (qualifier: string, head: string): boolean =>
  OF_MANY_KINDS.has(head) && !PLAIN_KINDS.has(qualifier);

export const isPlainKindOf = (qualifier: string, head: string): boolean =>
  head === "name" ? qualifier === "full" : /^(email|phone)$/.test(head) && PLAIN_KINDS.has(qualifier);

export const subjectsOf = (name: string): Set<string>[] =>
  SUBJECTS.filter((words) => stemsIn(name).some((word) => words.has(word)));

/** Nothing in the words of a guessed name says that it means something else than the real one. */
export function mayMean(guess: string, real: string): boolean {
  const [ours, theirs] = [wordsIn(guess), wordsIn(real)];
  const unshared = [...ours, ...theirs].filter((word) => ours.includes(word) !== theirs.includes(word));
  const isOpposed = (axis: Set<string>[]): boolean =>
    axis.filter((side) => unshared.some((word) => side.has(word))).length > 1;
  if (unshared.some(isLoaded) || OPPOSITES.some(isOpposed)) return false;
  // `payment_status` is no `shipping_status`.
  if (ours.length > 1 && theirs.length > 1 && ours.at(-1) === theirs.at(-1) && namesState(real)) return false;
  const [meant, found] = [subjectsOf(guess), subjectsOf(real)];
  if (meant.some((subject) => found.includes(subject))) return true;
  // Any word may be searched for, or name a column.
  if (ours.some((word) => SEARCHES.has(word) || /^(user)?name$/.test(word)) || namesOutputFields(guess))
    return false;
  // People are listed under many roles, so that a listed one does not show which role was meant.
  const isRole = found.some((subject) => subject.has("user") || subject.has("reviewer"));
  return !isRole && (meant.length === 0 || found.length === 0);
}
