import { isNumeric } from "../../lexicon/spelling.ts";
import { SCALES } from "../../lexicon/values.ts";
import { squash, wordsIn } from "../../lexicon/words.ts";
import { groupBy, perObject } from "../../memo.ts";
import { isWithin, pathWords } from "../../runtime/commands.ts";
import { isMeasure } from "../../runtime/normalize/units.ts";
import type { AliasRule, NormalizeRule, RuleBody } from "../../runtime/rule.ts";
import { areRivals } from "../claims.ts";
import type { ToolEvidence } from "../evidence.ts";
import { namesBeside } from "../interface.ts";
import { joinPath, scoped } from "../paths.ts";
import { type Facts, factsOf } from "./facts.ts";
import { ideaOf } from "./idea.ts";
import { casesOf } from "./lessons.ts";
import { unitNamed } from "./measures.ts";
import { nameOf } from "./reading.ts";
import { mapping } from "./value-lessons.ts";

/** A rule that no fix shows, made after the likeness of some that do. */
export interface Analogy {
  rule: RuleBody;
  like: RuleBody[];
}

/** Each of these may become a proposal, and the list is to stay short. */
const MAX_LIKE_VALUES = 8;

function pairOf({ values }: NormalizeRule): [string, string] {
  const entries = Object.entries(values).map(([from, to]): [string, string] => [from, `${to}`]);
  return entries.find(([from, to]) => squash(from) !== squash(to)) ?? entries[0] ?? ["", ""];
}

/** `updated` → `updatedAt` suggests `created` → `createdAt`: the same words around another core. */
function byAffix(rule: NormalizeRule, valid: string[]): Analogy[] {
  const [from = [], to = []] = pairOf(rule).map(wordsIn);
  const core = from.filter((word) => to.includes(word));
  const around = (words: string[]): [string[], string[]] => {
    const start = words.indexOf(core[0] ?? "");
    return [words.slice(0, start), words.slice(start + core.length)];
  };
  const [[head, tail], [lead, trail]] = [around(from), around(to)];
  if (core.length === 0 || to.length - core.length > 1) return [];
  const others = valid.flatMap((value) => {
    const words = wordsIn(value);
    const middle = words.slice(lead.length, words.length - trail.length);
    const fits = middle.length > 0 && [...lead, ...middle, ...trail].join() === words.join();
    const source = [...head, ...middle, ...tail].join(" ");
    const taken = valid.some((other) => other !== value && squash(other) === squash(source));
    return fits && !taken && words.join() !== to.join()
      ? [{ ...rule, values: mapping(source, value, valid) }]
      : [];
  });
  return others.length > MAX_LIKE_VALUES ? [] : others.map((other) => ({ rule: other, like: [rule] }));
}

/** `high` → 2 and `low` → 4 leave only 3 for `medium`. Past its known ends, only a word that callers tried is added. */
function byScale(rules: NormalizeRule[], valid: string[], tried: Set<string>): Analogy[] {
  return SCALES.flatMap((scale) => {
    const known = rules
      .map((rule) => ({ rule, rank: scale.indexOf(pairOf(rule)[0]), value: pairOf(rule)[1] }))
      .filter(({ rank, value }) => rank >= 0 && isNumeric(value))
      .sort((a, b) => a.rank - b.rank);
    const [first, last] = [known[0], known.at(-1)];
    if (!first || !last) return [];
    const step = (Number(last.value) - Number(first.value)) / (last.rank - first.rank);
    const at = (rank: number): number => Number(first.value) + (rank - first.rank) * step;
    if (Math.abs(step) !== 1 || known.some(({ rank, value }) => at(rank) !== Number(value))) return [];
    const asText = typeof Object.values(first.rule.values)[0] === "string";
    return scale.flatMap((word, rank) => {
      const between = rank > first.rank && rank < last.rank;
      if (!(between || tried.has(`${first.rule.param} ${word}`)) || !valid.includes(`${at(rank)}`)) return [];
      const values = { [word]: asText ? `${at(rank)}` : at(rank) };
      return [{ rule: { ...first.rule, values }, like: [first.rule, last.rule] }];
    });
  });
}

/** `issue comment` → `comment add` shows where the group went, so its other verbs follow it there. */
function byGroup(alias: AliasRule, aliases: AliasRule[], facts: Facts): Analogy[] {
  const group = pathWords(alias.to).slice(0, -1).join(" ");
  if (!group || !alias.from.endsWith(` ${group}`)) return [];
  const beneath = (path: string): string => joinPath(alias.from, path.slice(group.length + 1));
  const others = aliases.filter(({ from }) => from !== group && isWithin(from, group));
  return [
    ...facts
      .commands(group)
      .map((path) => ({ rule: { ...alias, from: beneath(path), to: path }, like: [alias] })),
    ...others.map((other) => ({ rule: { ...other, from: beneath(other.from) }, like: [alias, other] })),
  ];
}

/** A program that refuses `2h` for one flag's number refuses it for the others that are described in a unit. */
function byUnit(like: RuleBody, facts: Facts): Analogy[] {
  return facts.commands().flatMap((command) =>
    namesBeside(facts.contract, command, "").names.flatMap((param): Analogy[] => {
      const unit = facts.values(command, param) ? undefined : unitNamed(command, param, facts);
      const rule = { type: "coerce", tool: like.tool, ...scoped(command), param, to: "number" } as const;
      return unit && isMeasure(unit) ? [{ rule: { ...rule, unit }, like: [like] }] : [];
    }),
  );
}

/** By idea. Only undisputed lessons are extended. */
export const analogiesOf = perObject((evidence: ToolEvidence): Map<string, Analogy> => {
  const facts = factsOf(evidence);
  const distinct = groupBy(
    casesOf(evidence).flatMap(({ lessons }) => lessons),
    (rule) => `${ideaOf(rule)} ${rule.command}`,
  );
  const learned = [...distinct.values()].flatMap((same) => same.slice(0, 1));
  const isDisputed = (rule: RuleBody, among: RuleBody[]): boolean =>
    among.some((other) => areRivals(rule, other) && ideaOf(other) !== ideaOf(rule));
  const aliases = learned.flatMap((rule) => (rule.type === "alias" && rule.of === "command" ? [rule] : []));
  const agreed = aliases.filter((alias) => !isDisputed(alias, aliases));
  const mappings = learned.flatMap((rule) => (rule.type === "normalize" ? [rule] : []));
  const tried = new Set(
    evidence.mistakes.map(({ fingerprint: { param, detail } }) => `${param} ${detail.toLowerCase()}`),
  );
  const found = agreed.flatMap((alias) => byGroup(alias, agreed, facts));
  const counting = learned.find((rule) => "unit" in rule && rule.unit && isMeasure(rule.unit));
  if (counting) found.push(...byUnit(counting, facts));
  for (const rules of groupBy(mappings, nameOf).values()) {
    const valuesFor = (rule: NormalizeRule): string[] => facts.values(rule.command ?? "", nameOf(rule)) ?? [];
    const sound = rules.filter(
      (rule) => valuesFor(rule).includes(pairOf(rule)[1]) && !isDisputed(rule, rules),
    );
    for (const rule of sound) found.push(...byAffix(rule, valuesFor(rule)));
    for (const alike of groupBy(sound, (rule) => valuesFor(rule).join("\n")).values()) {
      found.push(...byScale(alike, alike.flatMap(valuesFor), tried));
    }
  }
  const taught = new Set(learned.map(ideaOf));
  const fresh = found.filter(({ rule }) => !taught.has(ideaOf(rule)) && !isDisputed(rule, learned));
  return new Map(fresh.map((analogy) => [ideaOf(analogy.rule), analogy]));
});
