import { formHeld, isBody } from "../../lexicon/forms.ts";
import { namesPlace } from "../../lexicon/roles.ts";
import { revises } from "../../lexicon/verbs.ts";
import { stemsIn } from "../../lexicon/words.ts";
import { pathWords, spellings } from "../commands.ts";
import type { Param } from "../contract.ts";
import type { Applied } from "../rest.ts";
import type { ReshapeRule } from "../rule.ts";

/** A call's command, and the real parameters that it gives. */
export interface Given {
  path: string;
  params: Param[];
}

/** A template's command and arguments, as words. */
const wordsOf = (side: ReshapeRule["from"]): string[] =>
  typeof side === "string"
    ? side.split(/[\s=]/)
    : [side.name ?? "", ...Object.entries(side.input).flatMap(([key, value]) => [key, `${value}`])];

/** `close {id}` → `update {id} --state closed`, but neither `edit` → `update`, nor `rename {id} {name}`. */
function turnsActIntoUpdate({ from, to }: ReshapeRule, { path, params }: Given): boolean {
  const written = wordsOf(to);
  const sets = (word: string, at: number): boolean =>
    !word.includes("{") &&
    !pathWords(path).includes(word) &&
    !(params.some((param) => spellings(param).includes(word)) && written[at + 1]?.includes("{"));
  return written.includes(pathWords(path).at(-1) ?? "") && written.some(sets) && !wordsOf(from).some(revises);
}

/** Beside `close`, a text is a remark and a date says which one, but an update would store them. */
function isOverwritten(param: Param, typed: string[]): boolean {
  const isPlain = param.values || param.type === "switch" || param.type === "boolean";
  if (param.required || param.inherited || isPlain || namesPlace(param.name)) return false;
  const own = spellings(param).map((name) => stemsIn(name).join());
  const isTyped = typed.some((name) => own.includes(stemsIn(name).join()));
  return isBody(param.name) || (!isTyped && formHeld(param.name) !== "phrase");
}

/** The refusal of a call that a template has turned from an act into an update, which would store more than was meant. */
export function overwriting(typed: string[], now: Given, applied: Applied[]): string | null {
  const rules = applied.map(({ rule }) => rule);
  if (!revises(now.path) || !rules.some((rule) => rule.type === "reshape" && turnsActIntoUpdate(rule, now)))
    return null;
  const added = rules.flatMap((rule) =>
    rule.type === "reshape" ? wordsOf(rule.to) : rule.type === "default" ? rule.param : [],
  );
  const stray = now.params.find(
    (param) => !spellings(param).some((name) => added.includes(name)) && isOverwritten(param, typed),
  );
  return stray ? `Call ${now.path} instead, and give ${stray.name} only to replace what is stored.` : null;
}
