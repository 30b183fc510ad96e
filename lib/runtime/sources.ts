import type { HintRule, RuleBody } from "./rule.ts";

/** A rule with several sources is the same as one rule for each, all under its id. */
export function eachSource<R extends RuleBody>(rule: R): R[] {
  if (rule.type === "hint" || !("also" in rule) || !rule.also) return [rule];
  const { also, ...first } = rule;
  return [first, ...also.map((from) => ({ ...first, from }))] as unknown as R[];
}

export const cuesOf = ({ contains, also = [] }: HintRule): string[] => [contains, ...also];

/** An API's sentence is printed inside JSON, with its quotes escaped. */
export const shows = (output: string, text: string): boolean =>
  output.includes(text) || (text.includes('"') && output.includes(text.replaceAll('"', '\\"')));

/** A cue that ends with a line break, so that `fd` is not found in `fdisk`, also fits the last line. */
export const isCued = (rule: HintRule, output: string): boolean =>
  cuesOf(rule).some((cue) => shows(`${output}\n`, cue));
