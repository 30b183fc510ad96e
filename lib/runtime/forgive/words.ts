import { isTruth } from "../../lexicon/roles.ts";
import { plural } from "../../lexicon/words.ts";
import { abbreviated, type Flag, nodeAt, takesValue } from "../arguments.ts";
import { type CommandNode, pathWords } from "../commands.ts";
import type { Param } from "../contract.ts";
import { parseExactJson } from "../holes.ts";
import { nearest } from "../nearest.ts";
import { type CommandLine, slotsOf } from "../parse/command-line.ts";
import {
  flagWords,
  newWord,
  removeFlags,
  replaceFlagWord,
  valueWord,
  type Word,
} from "../serialize/words.ts";
import type { Fault } from "../violations/violation.ts";
import { inputMends } from "./input.ts";
import { asOperation, leastOf, type Mend, type Policy } from "./mend.ts";
import { holdsSeveral, mayDrop, paramsMeant } from "./names.ts";
import { commandLeftOut, flagAsPositional, listingLeftOut, listingOf, optionAbove } from "./places.ts";
import { lettersOf, respellings } from "./spelling.ts";
import { positionalAsFlag } from "./surplus.ts";
import { respelledValues } from "./values.ts";

type Words = readonly Word[];
type Mends = Mend<Words>[];

/** Each spelling of the commands beneath a node, down to two words: `issue-list` may be `issue list`. */
function commandsBeneath(node: CommandNode): [string, CommandNode][] {
  return [...node.children].flatMap(([name, child]) => [
    [name, child] as [string, CommandNode],
    ...[...child.children].map(([next, leaf]): [string, CommandNode] => [`${name} ${next}`, leaf]),
  ]);
}

function commandMends({ words, read }: CommandLine, index: number): Mends {
  const [typed = "", after = ""] = [words[index]?.value, words[index + 1]?.value];
  const choices = commandsBeneath(read.node);
  const joined = choices.find(([name]) => lettersOf(name) === lettersOf(`${typed} ${after}`) && after !== "");
  const oneWord = choices.filter(([name]) => !name.includes(" ") || lettersOf(name) === lettersOf(typed));
  const found = joined
    ? [{ choice: joined, certainty: "sure" as const, sameLetters: true }]
    : respellings(typed, oneWord, ([name]) => [name]);
  return found.map(({ choice: [name, node], ...likeness }) => {
    // `queues` alone asks for them, where `queue` would only print its help.
    const asksForAll = !likeness.sameLetters && typed === plural(name) && index === words.length - 1;
    const listing = asksForAll ? listingOf(node) : undefined;
    const path = pathWords((listing ?? node).path).slice(read.pathIndices.length);
    return {
      next: words.toSpliced(index, joined ? 2 : 1, ...path.map(newWord)),
      layer: "parse",
      note: `${joined ? `${typed} ${after}` : typed} → ${path.join(" ")}`,
      certainty:
        node.children.size > 0 ? leastOf(likeness.certainty, "guess") : asOperation(typed, name, likeness),
    };
  });
}

/** Null where the real flag could not hold what the caller gave. */
function renamed(words: Words, flags: readonly Flag[], param: Param): Words | null {
  const isValued = ({ index, valueIndex }: Flag): boolean =>
    valueIndex === index || isTruth(words[index + 1]?.value);
  if ((param.type === "switch" && flags.some(isValued)) || (flags.length > 1 && !param.repeats)) return null;
  // It would take the next flag for its value.
  if (takesValue(param) && flags.some(({ value }) => value === null)) return null;
  return flags.reduceRight<Words | null>((rest, flag) => {
    const value = valueWord(words, flag);
    if (!rest || !takesValue(param) || !holdsSeveral(flag, param))
      return (
        rest &&
        replaceFlagWord(
          rest,
          flag,
          flagWords(param.name, flag.valueIndex === flag.index ? value : null, true),
        )
      );
    if (!param.repeats || !value || value.expands) return null;
    const each = value.value.split(",").flatMap((item) => flagWords(param.name, newWord(item.trim())));
    return removeFlags(rest, [flag]).toSpliced(flag.index, 0, ...each);
  }, words);
}

function flagMends(line: CommandLine, name: string, policy: Policy): Mends {
  const { words, read } = line;
  const flags = read.flags.filter((flag) => flag.name === name);
  const [flag] = flags;
  if (!flag || flags.some(({ index, offset }) => offset !== null || words[index]?.expands)) return [];
  const node = nodeAt(read, flag.index, policy.contract);
  // The parser may take it for the flag that it begins, and then any other reading changes a working call.
  const begun = abbreviated(name, node);
  const asTyped = begun && renamed(words, flags, begun);
  const rivals: Mends = asTyped ? [{ next: asTyped, layer: "parse", note: "", certainty: "rival" }] : [];
  const above = policy.allows("places") ? optionAbove(line, flag, policy) : [];
  if (above.length > 0) return [...above, ...rivals];
  const isGiven = (param: Param): boolean => read.flags.some((other) => other.param === param);
  const value = valueWord(words, flag)?.expands ? null : flag.value;
  const meant = paramsMeant({ name, value }, [...new Set(node.flags.values())], isGiven, policy);
  const renames = meant.flatMap(({ choice, certainty }): Mends => {
    const next = renamed(words, flags, choice);
    return next ? [{ next, layer: "parse", note: `${name} → ${choice.name}`, certainty }] : [];
  });
  const moves = policy.allows("places")
    ? [...flagAsPositional(line, flag, policy), ...listingLeftOut(line)]
    : [];
  return [...renames, ...moves, ...(meant.some(({ choice }) => choice === begun) ? [] : rivals)];
}

function emptyMends({ words, read }: CommandLine, index: number, policy: Policy): Mends {
  const flag = read.flags.find(({ valueIndex }) => valueIndex === index);
  const given = new Map(
    read.flags.flatMap(({ param, value }) => (param ? [[param, value ?? true] as const] : [])),
  );
  if (!flag?.param || !mayDrop(flag.param, given, [...read.node.flags.values()], policy)) return [];
  const note = `dropped the empty ${flag.name}`;
  return [{ next: removeFlags(words, [flag]), layer: "parse", note, certainty: "guess" }];
}

function valueMends(line: CommandLine, fault: Fault, faults: readonly Fault[], policy: Policy): Mends {
  const slot = slotsOf(line).find(({ index, value }) => index === fault.index && value !== null);
  if (!slot?.param || slot.value === null || slot.fixed) return [];
  if (slot.value === "") return emptyMends(line, slot.index, policy);
  if (fault.keys) {
    const root = parseExactJson(slot.value);
    const inside = faults.filter(({ index }) => index === slot.index);
    const mends = root === undefined ? [] : inputMends({ root, shape: slot.param, policy }, inside);
    return mends.map((mend) => ({ ...mend, next: slot.set(JSON.stringify(mend.next)) }));
  }
  // A list of which no item is listed is reported whole.
  const items = fault.token === slot.value ? [slot.value, slot.value.split(",")[0]] : [fault.token];
  const found = items.map((item) =>
    item ? respelledValues(slot.value ?? "", item, slot.param ?? {}, policy) : [],
  );
  return (found.find((some) => some.length > 0) ?? []).map(({ value, note, certainty }) => ({
    next: slot.set(String(value)),
    layer: "normalize",
    note: `${slot.label} ${note}`,
    certainty,
  }));
}

/** `--onboot` for `--onboot yes`. */
function yesMends({ words, read }: CommandLine, index: number, policy: Policy): Mends {
  const { name, param } = read.flags.find((flag) => flag.index === index) ?? {};
  const answers = param?.values?.map(String) ?? [];
  const yes = answers.every((word) => isTruth(word)) && answers.find((word) => /^(true|yes|on)$/i.test(word));
  if (!yes || !policy.allows("types")) return [];
  const next = words.toSpliced(index + 1, 0, newWord(yes));
  return [{ next, layer: "normalize", note: `${name} → ${name} ${yes}`, certainty: "guess" }];
}

/** The ways to read one fault of a command line. */
export function wordMends(line: CommandLine, fault: Fault, faults: readonly Fault[], policy: Policy): Mends {
  const { kind, token, index = 0, keys } = fault;
  if (kind === "unknown_command") {
    const respelled = commandMends(line, index);
    if (respelled.length > 0) return policy.allows("spelling") ? respelled : [];
    return policy.allows("places") && nearest(token ?? "", fault.allowed ?? []).length === 0
      ? commandLeftOut(line, index)
      : [];
  }
  if (kind === "unknown_flag") return flagMends(line, token ?? "", policy);
  if (kind === "unexpected_argument") {
    // Until every flag is known, what looks like a surplus word may be a flag's value.
    const settled = faults.every((other) => other.kind !== "unknown_flag");
    return settled && policy.allows("places") ? positionalAsFlag(line, policy) : [];
  }
  return keys || kind !== "missing_required"
    ? valueMends(line, fault, faults, policy)
    : yesMends(line, index, policy);
}
