import { coveredBy, shareWord } from "../../lexicon/spelling.ts";
import { givesMany, isHarmless, nounsIn, verbOfCommand } from "../../lexicon/verbs.ts";
import { wordsIn } from "../../lexicon/words.ts";
import { nodeOf } from "../interface.ts";
import type { Facts } from "../learn/facts.ts";

function isHarmlessThroughout(path: string, { contract }: Facts): boolean {
  const node = nodeOf(contract, path);
  if (!node || node.children.size === 0 || node.command?.effect) return isHarmless(path, node?.command);
  const leaves = [...node.children.values()];
  return (
    node.command?.subcommandsComplete === true &&
    leaves.every((child) => isHarmless(child.path, child.command))
  );
}

/** What could go wrong in running the command `to` for a caller who wrote `from`. `extra` is what a template adds. */
export function commandHazards(from: string, to: string, facts: Facts, extra = ""): string[] {
  const [meant, done] = [verbOfCommand(from), verbOfCommand(to)];
  if (!isHarmlessThroughout(to, facts)) {
    const destroys = nodeOf(facts.contract, to)?.command?.effect === "destructive" || done === "destroy";
    return [
      destroys
        ? `${to} may destroy something, and the caller did not name it.`
        : `${to} is not known to be harmless; mark it so in the contract if it is.`,
    ];
  }
  if (meant === "destroy")
    return [`The caller would believe that ${from} had removed something, though ${to} ran.`];
  if (meant && done && (meant === "read") !== (done === "read")) {
    return [
      meant === "read"
        ? `${from} only reads, but ${to} changes something.`
        : `${from} was to change something, but ${to} only reads.`,
    ];
  }
  if (meant && done && meant !== done && meant !== "act" && !extra)
    return [`${to} does another thing than ${from}.`];
  if (meant === "act" && done === "update" && !extra) return [`${to} alone does not do what ${from} says.`];
  const [asked, served] = [nounsIn(from), wordsIn(`${to} ${extra}`)];
  if (
    wordsIn(from).some(givesMany) &&
    !served.some(givesMany) &&
    !served.some((word) => word.endsWith("s"))
  ) {
    return [`${from} asks for many things, but ${to} gives one.`];
  }
  // `list_labels` fixed by `list_issues` is a caller making do, not another name for the same thing.
  const related =
    asked.length === 0 ||
    nounsIn(to).length === 0 ||
    (from.includes(" ") ? shareWord(asked, served) : coveredBy(asked, served));
  return related
    ? []
    : [`${to} is about something else than ${from}, so it may not answer the same question.`];
}
