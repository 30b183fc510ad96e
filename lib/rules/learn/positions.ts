import { extendsPath } from "../../diagnose/command-path.ts";
import { namesValue } from "../../lexicon/parameters.ts";
import { namesSubject } from "../../lexicon/roles.ts";
import { areAkin, isShortFlag } from "../../lexicon/spelling.ts";
import { pathWords } from "../../runtime/commands.ts";
import { nodeOf, paramOf } from "../interface.ts";
import type { Edit } from "./edit.ts";
import type { Facts } from "./facts.ts";
import { type Change, isKept, sameValue } from "./pairing.ts";
import { type Arg, isPositional, textOf } from "./reading.ts";
import type { Study } from "./study.ts";

/** Where nothing shows that the command has ended, the plain words that stayed in front are part of it, not holes. */
export function commandWords(changes: Change[], { tool, edit, facts }: Study): Change[] {
  const node = nodeOf(facts.contract, edit.to);
  const path = pathWords(edit.to);
  const found: Change[] = [];
  for (;;) {
    const next = changes.find((change) => change.from?.param === `#${found.length + 1}` && isKept(change));
    const word = textOf(next?.from?.value);
    if (!next || !extendsPath(tool, path, node, word)) return found;
    path.push(word);
    found.push(next);
  }
}

/**
 * With no contract for the flag, `--stat 104` reads as a flag with a value, and its fix `104` as a move.
 * It is a move only if the flag names the argument or a known value, or the value changed places with another.
 */
export function droppedSwitches({ changes, to: command }: Edit, facts: Facts): Arg[] {
  return changes.flatMap(({ from, to }) => {
    if (!from?.guessed || !to || !isPositional(to) || !sameValue(from, to)) return [];
    const printed = paramOf(facts.contract, command, to.param)?.name ?? "";
    const names =
      namesSubject(from.param) ||
      (!isShortFlag(from.param) && namesValue(from.param)) ||
      areAkin(from.param, printed) ||
      `-${printed[0]?.toLowerCase()}` === from.param;
    const overtook = changes.some(
      (other) =>
        other.from &&
        other.to &&
        isPositional(other.from) &&
        Number(other.from.at) < Number.parseInt(from.at, 10) &&
        other.to.param > to.param,
    );
    return names || overtook ? [] : [from];
  });
}
