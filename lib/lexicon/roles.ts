import { setOf, squash, stemsIn, wordsIn } from "./words.ts";

// The part that a parameter or a value plays, by its name.

const lastWord = (param: string): string => wordsIn(param).at(-1) ?? "";

const OPERATIONS = setOf("method action operation op command cmd subcommand verb mode function");
export const choosesOperation = (param: string): boolean => OPERATIONS.has(lastWord(param));

const OUTPUT_FIELDS = setOf("json fields field columns select properties include expand");
/** Its values name the keys of the output, on which the caller's next step may depend. */
export const namesOutputFields = (param: string): boolean => OUTPUT_FIELDS.has(lastWord(param));

const ORDERINGS = setOf("sort order group");
export const namesOrdering = (param: string): boolean =>
  squash(param) === "by" || wordsIn(param).some((word) => ORDERINGS.has(word));

const SUBJECTS = setOf(
  "id ids number name key owner repo repository project team user path file url title body text content " +
    "message query hash sha token branch to assignee author",
);
/** It says what the call is about, which only the caller knows. */
export const namesSubject = (param: string): boolean => SUBJECTS.has(lastWord(param));

const COSMETIC = setOf(
  "nopager nocolor nocolour noansi noprogress nospinner noemoji nobanner notty noninteractive " +
    "nointeractive noinput noprompt color colour pager progress",
);
/** It is about the terminal, not about what is done or shown. */
export const isCosmetic = (param: string): boolean => COSMETIC.has(squash(param));

const QUANTIFIERS = setOf("all any none null nobody me self mine everything both other default");
/** It stands for several values, for none, or for one that depends on who asks. */
export const isQuantifier = (value: string): boolean => QUANTIFIERS.has(squash(value)) || value === "*";

export const isTruth = (word = ""): boolean => /^(true|false|yes|no|on|off)$/i.test(word);

const PRECAUTIONS = setOf("dry dryrun preview simulate check whatif noop readonly confirm interactive");
/** It holds the call back, so that without it the call does what the caller meant only to look at. */
export const isPrecaution = (param: string): boolean =>
  PRECAUTIONS.has(squash(param)) || wordsIn(param).some((word) => PRECAUTIONS.has(word));

/** It says what is to happen later, or when: `--autostop`, `--on-conflict`. */
export const setsPolicy = (param: string): boolean => /^-*(auto(?!m)|on[-_]|if[-_])/.test(param);

const CONSENTS = setOf(
  "yes y confirm confirmed confirmation force sure really accept agree acknowledge approve consent",
);
/** It lifts a safeguard, which only the caller may do. */
export const givesConsent = (param: string): boolean => wordsIn(param).some((word) => CONSENTS.has(word));

const PRIVILEGES = setOf("admin administrator owner root superuser public everyone prod production");
/** It opens a thing up, or reaches what is live. */
export const isPrivileged = (value: string): boolean => PRIVILEGES.has(squash(value));

const ACCESS = setOf(
  "role access permission privilege right level visibility privacy scope type kind mode as to status state target env environment stage share audience",
);
/** It may well say who is let in, or what is live. */
export const mayNameAccess = (param: string): boolean => stemsIn(param).some((word) => ACCESS.has(word));

const PLACES = setOf(
  "host server database db schema cluster namespace project repo repository bucket table profile context workspace",
);
/** It says where a call goes, by a name that may be any word. */
export const namesPlace = (param: string): boolean => PLACES.has(stemsIn(param).at(-1) ?? "");

export const UNIT_NAMES = setOf("unit units uom");
export const namesUnit = (param: string): boolean =>
  UNIT_NAMES.has(lastWord(param)) || lastWord(param) === "currency";

const QUERIES = setOf(
  "query q search keyword keywords term terms text contains match matching pattern grep filter name title " +
    "sql statement jql cql expression question prompt phrase input string",
);
/** Its text is looked for anywhere, or in what a thing is called. */
export const namesQuery = (param: string): boolean => wordsIn(param).some((word) => QUERIES.has(word));

const IDENTITIES = setOf("title name subject summary message path filename login email cursor token next");
/** A field of a result by which a reader tells one item from another, or learns that more follow. */
export const namesIdentity = (field: string): boolean => IDENTITIES.has(lastWord(field));

const CONTENTS = setOf("body content text description patch diff value result output answer");
export const namesContent = (field: string): boolean => CONTENTS.has(lastWord(field));

const STATES = setOf("state status stage phase");
export const namesState = (param: string): boolean => STATES.has(lastWord(param));
/** Also in `status-id` and `states`. */
export const mentionsState = (param: string): boolean => stemsIn(param).some((word) => STATES.has(word));

const KINDS = setOf("mode type kind visibility access");
export const choosesKind = (param: string): boolean => KINDS.has(lastWord(param)) || namesState(param);

/** Its values are codes, of which none shortens another's name. */
export const holdsCodes = (param: string): boolean => /country|lang|locale|currency|nation/i.test(param);

/** How much, how sorted and how shown: callers change these freely between attempts. */
export const isIncidental = (param: string): boolean =>
  /limit|page|count|max|first|sort|order|direction|format|output|json|jq|timeout|description|offset/i.test(
    param,
  );

const SPANS = setOf("duration timeout interval ttl estimate");
export const namesSpan = (param: string): boolean =>
  SPANS.has(lastWord(param)) || squash(param) === "timespent";
