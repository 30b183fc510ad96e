import { formHeld, isBody } from "../../lexicon/forms.ts";
import { revises } from "../../lexicon/verbs.ts";
import { stemsIn } from "../../lexicon/words.ts";
import { pathWords } from "../commands.ts";
import type { Param } from "../contract.ts";
import type { Applied } from "../rest.ts";

/** A call's command as far as it can be told, the names that it gives, and the real parameters among them. */
export interface Given {
  path: string;
  names: string[];
  params: Param[];
}

/** Beside `close`, a text is a remark and a date says which one, but an update would store them. */
function isOverwritten(param: Param, typed: string[]): boolean {
  if (param.required || param.values || param.type === "switch" || param.type === "boolean") return false;
  const isTyped = typed.some((name) => stemsIn(name).join() === stemsIn(param.name).join());
  return isBody(param.name) || (!isTyped && formHeld(param.name) !== "phrase");
}

/** The refusal of a call that a template has turned from an act into an update, which would store more than was meant. */
export function overwriting(was: Given, now: Given, applied: Applied[]): string | null {
  if (!revises(now.path) || pathWords(was.path).some(revises)) return null;
  const written = applied.flatMap(({ rule }) =>
    rule.type === "reshape" ? JSON.stringify(rule.to).split(/[\s"=]/) : [],
  );
  if (!written.includes(pathWords(now.path).at(-1) ?? "")) return null;
  const stray = now.params.find((param) => !written.includes(param.name) && isOverwritten(param, was.names));
  return stray ? `Call ${now.path} instead, and give ${stray.name} only to replace what is stored.` : null;
}
