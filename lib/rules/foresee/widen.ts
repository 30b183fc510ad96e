import { canonicalJson } from "../../calls/json.ts";
import { groupBy, perObject } from "../../memo.ts";
import { type CommandNode, isWithin, pathWords } from "../../runtime/commands.ts";
import { templateTerms } from "../claims.ts";
import { nodeOf } from "../interface.ts";
import { isPortable } from "../learn/idea.ts";
import { commonPath } from "../paths.ts";
import type { Hunch, Rewrite } from "./hunch.ts";
import { type Survey, stemKey } from "./survey.ts";

/** Every command beneath is known whole, so a wide rule meets none that it was not weighed for. */
const isClosed = perObject(({ command, children, path }: CommandNode): boolean =>
  children.size === 0
    ? command?.complete === true || /(^| )help$/.test(path)
    : command?.subcommandsComplete === true && [...children.values()].every(isClosed),
);

/** The parameter that a rule reads, and the one that it writes. */
function namesOf(rule: Rewrite): [string, string] {
  if (rule.type === "normalize" || rule.type === "coerce") return [rule.param, rule.param];
  if (rule.type === "alias") return [rule.from, rule.to];
  const [from = "", to = ""] = [rule.from, rule.to].map((side) => templateTerms(side).terms[0]?.name);
  return [from, to];
}

/** Makes one hunch of those that are the same on every command of a group, or of the tool, that they could touch. */
export function widen(hunches: Hunch[], { contract, sites }: Survey): Hunch[] {
  const params = [
    ...sites.flatMap(({ command, prefix, named }) =>
      named.flatMap(({ name, aliases = [] }) => [name, ...aliases].map((one) => [prefix + one, command])),
    ),
    ...contract.commands.flatMap(({ path, params = [] }) =>
      params.flatMap(({ name, inherited }) => (inherited ? [] : [[name, path]])),
    ),
  ];
  const isPortableHunch = ({ rule, risk }: Hunch): boolean => !risk && isPortable(rule);
  const portable = hunches.filter(isPortableHunch);
  // A command is concerned with a name that it has, in any spelling, or for which it has a hunch.
  const concerned = groupBy(
    [...params, ...hunches.map(({ rule }) => [namesOf(rule)[0], rule.command ?? ""])],
    ([name = ""]) => stemKey(name),
  );
  const same = groupBy(portable, ({ rule }) => canonicalJson({ ...rule, command: "" }));
  const wide = [...same.values()].flatMap((some) => {
    const rule = some[0]?.rule;
    if (!rule || some.length === 1) return some;
    const own = new Set(some.map((hunch) => hunch.rule.command ?? ""));
    const against = namesOf(rule)
      .flatMap((name) => concerned.get(stemKey(name)) ?? [])
      .flatMap(([, path = ""]) => (own.has(path) ? [] : path));
    const scopesOf = (paths: string[]): string[] => {
      const scope = commonPath(paths);
      const node = nodeOf(contract, scope);
      if (
        paths.length === 1 ||
        (node && isClosed(node) && !against.some((path) => isWithin(path, scope) || isWithin(scope, path)))
      )
        return [scope];
      return [...groupBy(paths, (path) => pathWords(path)[pathWords(scope).length] ?? "").values()].flatMap(
        scopesOf,
      );
    };
    const { command: _, ...unscoped } = rule;
    return scopesOf([...own]).map(
      (command): Hunch => ({ rule: command ? { ...unscoped, command } : unscoped }),
    );
  });
  return [...hunches.filter((hunch) => !isPortableHunch(hunch)), ...wide];
}
