import { isBody, TITLES } from "../../lexicon/forms.ts";
import { ENDS, REMARKS } from "../../lexicon/habits.ts";
import { IDENTIFIERS, namesAmount } from "../../lexicon/parameters.ts";
import { isDated, proseOf } from "../../lexicon/prose.ts";
import { revises, verbOfCommand } from "../../lexicon/verbs.ts";
import { keyOf, setOf } from "../../lexicon/words.ts";
import type { Param } from "../../runtime/contract.ts";
import type { Site } from "./survey.ts";

const CHANGES = /\b(change|delta|difference|negative|signed|add or)\b|\+\/?-|±/i;
const IS_PUBLISHED = /\b(html|public|printed|(shown|visible) to)\b/i;

/** A parameter among the others of its command, all by their keys. */
interface Place {
  param: Param;
  own: string;
  beside: string[];
  command: string;
}

const isId = ({ own }: Place): boolean => IDENTIFIERS.has(own.split("-").at(-1) ?? "");

/** On an update it says why, or what was paid, and must not replace a note or a price. */
const isAside = ({ param, command }: Place): boolean =>
  verbOfCommand(command) === "update" && !param.required && !param.values;

/** The message of an update is a remark on it, which must not replace the text of the thing. */
const isRemark = ({ param, own, beside, command }: Place, key: string): boolean =>
  isBody(own) &&
  revises(command) &&
  !/\bnotes\b/i.test(proseOf(param)) &&
  (key === "notes" || beside.some((name) => TITLES.has(name)));

/** Common words for a parameter, and where each says something else. */
const DOUBTS: [keys: Set<string>, holds: (place: Place, key: string) => boolean][] = [
  // A count is a total, and an adjustment's quantity is a change.
  [
    setOf("count"),
    ({ param, command }) =>
      CHANGES.test(proseOf(param)) || (/adjust/i.test(command) && !/count|total/i.test(proseOf(param))),
  ],
  [setOf("summary"), ({ own, command }) => revises(command) && own === "title"],
  [setOf("unit-price cost"), isId],
  // Beside a quantity it may be the total.
  [setOf("cost"), ({ beside }) => beside.some(namesAmount)],
  [setOf("cost reason"), isAside],
  // Beside a start it is an end, and in a conversion a format.
  [
    setOf("to"),
    ({ param, own, beside, command }) =>
      !isDated(param) &&
      !param.values &&
      (/convert|transcode/.test(command) ||
        (!ENDS[1]?.has(own) && beside.some((name) => /^(start|from|since)/.test(name)))),
  ],
  // It may say where to work.
  [
    setOf("dir directory folder"),
    ({ own, beside }) => own.includes("-") && beside.some((name) => /-(dir|path)$/.test(name)),
  ],
  [setOf("filename file-name"), ({ beside }) => beside.includes("name")],
  [
    setOf("text message"),
    ({ own, beside }) => own === "content" && beside.some((name) => /comment|message/.test(name)),
  ],
  [new Set(["reason", ...REMARKS]), ({ param, own }) => IS_PUBLISHED.test(`${own} ${proseOf(param)}`)],
  [REMARKS, isRemark],
];

export function misleads(key: string, param: Param, { command, named }: Site): boolean {
  return DOUBTS.some(([keys, holds]) => {
    if (!keys.has(key)) return false;
    const beside = named.flatMap(({ name }) => (name === param.name ? [] : keyOf(name)));
    return holds({ param, own: keyOf(param.name), beside, command }, key);
  });
}
