import { isNumeric } from "./spelling.ts";
import { unitsIn } from "./units.ts";
import { setOf, stemsIn } from "./words.ts";

// What a value looks like, and what a parameter's name says that it holds.

export type Form = "date" | "number" | "email" | "phrase" | "id" | "word";

export function formOf(text: string): Form {
  if (/^\d{4}-\d\d(-\d\d(T[\d:.Z+-]+)?)?$/.test(text)) return "date";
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
  "title name subject summary label text",
  "user username person who member assignee owner responder agent by",
  "to target recipient address destination contact email",
  "date day on at when time",
].map(setOf);

/** Both names are of one broad kind, such as a text, a person or a day. */
export const areOfOneKind = (a: string, b: string): boolean =>
  KINDS.some((kind) => [a, b].every((name) => stemsIn(name).every((stem) => kind.has(stem))));

const ANYTHING = setOf("record entity object item resource target container");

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
