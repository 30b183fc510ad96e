import { takesValue } from "../arguments.ts";
import { type CommandNode, resolveShape } from "../commands.ts";
import type { Contract, Param, Shape } from "../contract.ts";

const MAX_LENGTH = 480;
const MAX_VALUES = 8;
const MAX_DEPTH = 2;

function valuesOf({ values, items }: Shape): string | undefined {
  const listed = values ?? items?.values;
  return listed && [...listed.slice(0, MAX_VALUES), ...(listed.length > MAX_VALUES ? ["…"] : [])].join("|");
}

/** As many parts as fit, so that none is cut in two. */
function fitted(parts: readonly string[], separator: string): string {
  let length = 0;
  const kept = parts.filter((part, at) => {
    length += part.length + separator.length;
    return at === 0 || length <= MAX_LENGTH;
  });
  return [...kept, ...(kept.length < parts.length ? ["…"] : [])].join(separator);
}

const requiredFirst = (params: Iterable<Param>): Param[] =>
  [...params].sort((a, b) => Number(b.required === true) - Number(a.required === true));

export function commandUsage(program: string, { path, flags, positionals }: CommandNode): string {
  const shown = (param: Param, text: string): string =>
    (param.required ? text : `[${text}]`) + (param.repeats ? "..." : "");
  const flag = (param: Param): string => {
    const value = valuesOf(param) ?? (param.type === "string" || !param.type ? "text" : param.type);
    return shown(param, takesValue(param) ? `${param.name} <${value}>` : param.name);
  };
  const own = [...new Set(flags.values())].filter(({ name }) => name !== "--help" && name !== "--version");
  const parts = [
    [program, path].filter(Boolean).join(" "),
    ...positionals.map((param) => shown(param, `<${valuesOf(param) ?? param.name}>`)),
    ...requiredFirst(own).map(flag),
  ];
  return fitted(parts, " ");
}

export function inputUsage(given: Shape, contract: Contract, depth = 0): string {
  const shape = resolveShape(given, contract);
  if (shape.type === "array")
    return `[${inputUsage(shape.items ?? { values: shape.values }, contract, depth)}]`;
  if (!shape.fields || depth >= MAX_DEPTH) return valuesOf(shape) ?? shape.type ?? "any";
  const field = (param: Param): string =>
    `${param.name}${param.required ? "" : "?"}: ${inputUsage(param, contract, depth + 1)}`;
  return `{${fitted(requiredFirst(shape.fields).map(field), ", ")}}`;
}
