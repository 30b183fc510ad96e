import type { Param } from "../runtime/contract.ts";
import { isNumeric } from "./spelling.ts";
import { unitsIn } from "./units.ts";
import { hasPlural, keyOf, setOf, stemsIn } from "./words.ts";

// What a value looks like, and what a parameter's name says that it holds.

export type Form = "date" | "number" | "email" | "phrase" | "id" | "word";

export function formOf(text: string): Form {
  if (/^\d{4}-\d\d(-\d\d(T[\d:.Z+-]+)?)?$/.test(text)) return "date";
  if (/^\d{4}-\d\d-\d\d \d\d:\d\d/.test(text)) return "date";
  if (isNumeric(text)) return "number";
  if (/^[^\s@]+@[^\s@]+$/.test(text)) return "email";
  return /\s/.test(text) ? "phrase" : /\d/.test(text) ? "id" : "word";
}

const HELD: [Form, Set<string>][] = [
  ["date", setOf("date day on at month since until before after due deadline expire expiry start end")],
  [
    "number",
    setOf(`amount qty quantity count limit last top offset page price cost total percent percentage star rating
    score point weight size port year`),
  ],
  ["email", setOf("email")],
  ["phrase", setOf("note memo comment message description reason body text remark")],
];

const KINDS = [
  "text body content message note comment description summary source prompt value narrative detail remark data",
  "title subject summary text",
  "title name label",
  "user username person who member assignee owner responder agent by",
  "to target recipient address destination contact email",
  "date day on at when time",
].map(setOf);

/** Both names are of one broad kind, such as a text, a person or a day. */
export const areOfOneKind = (a: string, b: string): boolean =>
  KINDS.some((kind) => [a, b].every((name) => stemsIn(name).every((stem) => kind.has(stem))));

/** Things that are only known by their sort. */
export const ANYTHING = setOf("record entity object item resource target container activity entry");

/** `type`, or `record_type`. */
export function namesSort(name: string): boolean {
  const [last, thing, more] = stemsIn(name).reverse();
  return (last === "type" || last === "kind") && (!thing || ANYTHING.has(thing)) && !more;
}

export const DAYS = setOf("date day on");
export const TITLES = setOf("name title subject");
export const COUNTS = setOf("qty quantity count amount stars rating score percent");

const PARTIES = setOf("user person member attendee guest invitee participant customer subscriber");
/** Someone whom a call may be about. */
export const namesParty = (name: string): boolean => stemsIn(name).every((stem) => PARTIES.has(stem));

const THIRD_PARTIES = setOf(
  "manager supervisor parent guardian emergency approver referrer sender from reply cc bcc billing",
);
/** Someone beside the person whom a call is about. */
export const namesThirdParty = (name: string): boolean =>
  stemsIn(name).some((stem) => THIRD_PARTIES.has(stem));

const DOERS = setOf("author user owner assignee creator actor agent sender");
export const namesDoer = (name: string): boolean => stemsIn(name).some((stem) => DOERS.has(stem));

const LACKED = setOf("assignee assigned parent milestone sprint cycle");
/** Callers look for the things that have none. */
export const mayBeLacking = (name: string): boolean => LACKED.has(stemsIn(name)[0] ?? "");

/** Before `id` or `name`, it names no other thing. */
export const isOwnQualifier = (word: string): boolean =>
  ANYTHING.has(word) || /^(full|display|legal|new)$/.test(word);

/** `record_id` takes the id of any thing. */
export function namesAnyId(name: string): boolean {
  const [thing = "", last, more] = stemsIn(name);
  return ANYTHING.has(thing) && last === "id" && !more;
}

/** By its last word; undefined where that does not tell. */
export function formHeld(name: string): Form | undefined {
  if (unitsIn(name).length > 0) return "number";
  const last = stemsIn(name).at(-1) ?? "";
  return HELD.find(([, words]) => words.has(last))?.[0];
}

/** It is named for several things, and is no count, choice or text (`--retries 3`, `--comments off`, `--notes`). */
export const namesList = ({ name, type, values, repeats }: Param, value = ""): boolean =>
  hasPlural(name) &&
  (type === "array" ||
    repeats === true ||
    ((type ?? "string") === "string" && !values && !formHeld(name) && !isNumeric(value)));

/** Its value is `NAME=VALUE`. */
export const takesPairs = ({ placeholder, summary, details }: Partial<Param>): boolean =>
  /\b(name|key|var)>?=<?val/i.test(`${placeholder} ${summary} ${details}`);

const BODIES = setOf("body description content text");
/** The text of a thing, as opposed to a remark on it. */
export const isBody = (name: string): boolean => BODIES.has(keyOf(name));
