import { readArguments } from "../arguments.ts";
import { type CommandLine, type Slot, slotsOf } from "../parse/command-line.ts";
import { inputsIn } from "../parse/input.ts";
import type { Refusal } from "../rest.ts";
import { entriesOf } from "../serialize/input.ts";
import { expandingOf, newWord, pasteable, valuesOf, type Word } from "../serialize/words.ts";
import { checkArguments } from "../violations/argv.ts";
import type { Fault } from "../violations/violation.ts";
import { findHits, type Hit, looksEverywhere, replaceItem } from "./conditions.ts";
import { siteRefusals } from "./input.ts";
import { rejectionMessage } from "./message.ts";

function slotMessage({ read }: CommandLine, slot: Slot, { entry: { rule }, item }: Hit): string {
  const reason = rule.message;
  if (item !== undefined) {
    const listed = (slot.param?.values ?? slot.param?.items?.values)?.map(String);
    const choices = rule.choices ?? listed?.filter((value) => !rule.values?.includes(value));
    const rightCall = (choice: string): string | null =>
      pasteable(slot.set(replaceItem(slot.value ?? "", item, choice)));
    return rejectionMessage({ reason, wrong: item, choices, rightCall });
  }
  const unknownFlag = !slot.param && slot.label.startsWith("-") && rule.contains === undefined;
  const flags = unknownFlag ? [...new Set([...read.node.flags.values()].map(({ name }) => name))] : undefined;
  return rejectionMessage({ reason, wrong: slot.label, choices: rule.choices ?? flags });
}

function slotRefusals(line: CommandLine, slot: Slot): Refusal[] {
  const texts = slot.value === null ? [] : [slot.value];
  const word = line.words[slot.index];
  const own = findHits(line, slot.names, texts, word?.expands ? [] : texts, word?.expansions);
  const inside = inputsIn(line, slot).flatMap((input) =>
    siteRefusals(input, (value) => pasteable(slot.set(JSON.stringify(entriesOf(value)[0]?.[1])))),
  );
  return [
    ...own.map((hit) => ({ entry: hit.entry, message: () => slotMessage(line, slot, hit) })),
    ...inside,
  ];
}

function faultMessage(line: CommandLine, fault: Fault, advice: string): string {
  const { kind, token, index = 0, keys, message, allowed, known } = fault;
  const wrong = (kind === "unknown_param" ? keys?.at(-1) : token) ?? "";
  const mended = (choice: string): Word[] | undefined => {
    const word = line.words[index]?.value ?? "";
    if (kind === "invalid_value") {
      const slot = slotsOf(line).find((other) => other.index === index && other.value !== null);
      return slot?.set(replaceItem(slot.value ?? "", wrong, choice));
    }
    const whole = word === wrong || word.startsWith(`${wrong}=`);
    return whole ? line.words.with(index, newWord(choice + word.slice(wrong.length))) : undefined;
  };
  const rightCall = (choice: string): string | null => {
    const words = keys ? undefined : mended(choice);
    // A call that would be refused again is not worth pasting.
    return words && faultsOf(line, words).length === 0 ? pasteable(words) : null;
  };
  return rejectionMessage({ reason: `${message} ${advice}`, wrong, choices: allowed ?? known, rightCall });
}

function faultsOf({ contract }: CommandLine, words: readonly Word[]): Fault[] {
  if (!contract) return [];
  return checkArguments(readArguments(valuesOf(words), contract), expandingOf(words), {
    contract,
    closed: false,
  });
}

/** `whole` is false for a launcher's own words, which its contract cannot judge without the program after them. */
export function validateWords(line: CommandLine, slots: readonly Slot[], whole: boolean): Refusal[] {
  const given = looksEverywhere(line) ? slots : [];
  const literal = given.flatMap(({ value, index }) =>
    value === null || line.words[index]?.expands ? [] : [value],
  );
  const expansions = line.words.flatMap((word) => word.expansions ?? []);
  const general = findHits(line, () => [""], valuesOf(line.words.slice(1)), literal, expansions).flatMap(
    ({ entry, item }): Refusal[] => {
      const { strict, message: reason, choices } = entry.rule;
      if (!strict) return [{ entry, message: () => rejectionMessage({ reason, wrong: item, choices }) }];
      const [fault] = whole ? faultsOf(line, line.words) : [];
      return fault ? [{ entry, message: () => faultMessage(line, fault, reason) }] : [];
    },
  );
  return [...slots.flatMap((slot) => slotRefusals(line, slot)), ...general];
}
