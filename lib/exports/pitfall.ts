import { parseJson } from "../calls/json.ts";
import { isRedactedOrCut } from "../calls/placeholders.ts";
import { isMappable, TYPE_NAME } from "../diagnose/fingerprint.ts";
import { maskIndices, typeOf } from "../diagnose/json/paths.ts";
import type { Mistake } from "../diagnose/mistake.ts";
import { leafOf } from "../dotted-name.ts";
import { isAlike } from "../lexicon/alike.ts";
import { valueContrast } from "../lexicon/contrast.ts";
import { namesOutputFields } from "../lexicon/roles.ts";
import { escapingAdvice } from "../rules/learn/escaping-lessons.ts";
import { getAt } from "../runtime/serialize/input.ts";
import { inlineCode as code, prose } from "./markdown.ts";

export type Pitfall = Pick<
  Mistake,
  "token" | "param" | "allowed" | "suggestion" | "invocation" | "fingerprint" | "fix"
>;

const MAX_CHOICES = 12;
const TYPES: Record<string, string> = { array: "a list", object: "an object", boolean: "true or false" };

/** Of a flag, key or command, as against a caller's text. */
const isName = (text: string | null | undefined): text is string =>
  !!text && /^-{0,2}[a-z][\w.*:-]{0,60}( [a-z][\w:-]{0,30}){0,2}$/i.test(text) && !isRedactedOrCut(text);

export const validChoices = (list: readonly string[] | null | undefined): string =>
  list?.length && list.length <= MAX_CHOICES ? ` Valid: ${list.map(code).join(", ")}.` : "";

/** A fix may have made do with something else, so only a likeness is put as an order. */
function instead(wrong: string, right: string, same: boolean): string {
  return same
    ? `use ${code(right)}, not ${code(wrong)}.`
    : `${code(wrong)} was refused; a retry with ${code(right)} worked.`;
}

function aboutName({ token, param, allowed, suggestion, invocation, fix }: Pitfall): string | null {
  if (!isName(token)) return null;
  const whole = (name: string): string => maskIndices(param?.startsWith("-") ? `${param}.${name}` : name);
  const right = fix?.replacement;
  if ("argv" in invocation && token === invocation.argv[0])
    return isName(right) ? `it was not found; a retry with ${code(right)} worked.` : null;
  if (isName(right) && !right.endsWith(` ${token}`)) {
    return instead(whole(token), whole(right), right === suggestion || isAlike(leafOf(token), leafOf(right)));
  }
  const offer =
    validChoices(allowed) || (isName(suggestion) ? ` The tool suggests ${code(suggestion)}.` : "");
  return offer ? `there is no ${code(whole(token))}.${offer}` : null;
}

function aboutType({ param, fingerprint, fix }: Pitfall): string | null {
  if (!fix || !param || !isName(fingerprint.param)) return null;
  const isLine = "argv" in fix.invocation;
  const sent =
    "input" in fix.invocation
      ? getAt(fix.invocation.input, param.split("."))
      : parseJson(fix.replacement ?? "");
  const type = typeOf(sent ?? null);
  if (type === "null" || type === fingerprint.detail || (isLine && type !== "number")) return null;
  return `${code(fingerprint.param)} takes ${TYPES[type] ?? `a ${type}`}.`;
}

function aboutValue(pitfall: Pitfall): string | null {
  const { allowed, fix, invocation, token } = pitfall;
  const { param, detail, kind } = pitfall.fingerprint;
  const isLine = "argv" in invocation;
  const name = isName(param) ? param : "";
  const given = (value: string): string => {
    if (!isLine) return name ? `${name}: ${value}` : value;
    return name.startsWith("-") ? `${name} ${value.includes(" ") ? `"${value}"` : value}` : value;
  };
  // The fingerprint holds the value itself only where that is a word, and else its type.
  const isWord = kind === "invalid_value" ? detail === token && isMappable(detail) : !TYPE_NAME.test(detail);
  const right = fix?.replacement ?? "";
  // A caller who settled for another field, or for the opposite, has nothing to teach.
  const madeDo =
    valueContrast(detail, right) !== null || (namesOutputFields(name) && !isAlike(detail, right));
  if (isWord && !madeDo && (isMappable(right) || allowed?.includes(right) || /^\d\d?$/.test(right)))
    return instead(given(detail), given(right), isAlike(detail, right));
  const valid = validChoices(allowed);
  if (isWord && valid) return `${code(given(detail))} is refused.${valid}`;
  if (valid && name) return `${code(name)} takes only some values.${valid}`;
  return kind === "wrong_type" ? aboutType(pitfall) : null;
}

/** What to tell an agent about one mistake, in names and listed values only; null where there is no advice. */
export function pitfallAdvice(pitfall: Pitfall): string | null {
  const { kind, param, detail } = pitfall.fingerprint;
  switch (kind) {
    case "unknown_flag":
    case "unknown_param":
    case "unknown_command":
    case "unknown_tool":
      return aboutName(pitfall);
    case "invalid_value":
    case "wrong_type":
      return aboutValue(pitfall);
    case "missing_required": {
      const need = detail === "no value" ? "needs a value" : "is required";
      return isName(param) && param !== "argument"
        ? `${code(param)} ${need}.${validChoices(pitfall.allowed)}`
        : null;
    }
    case "escaping": {
      const advice = escapingAdvice(detail);
      return advice ? prose(advice) : null;
    }
    default:
      return null;
  }
}
