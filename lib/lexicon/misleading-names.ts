import type { Param } from "../runtime/contract.ts";
import { COUNTS, isBody, TITLES, takesPairs } from "./forms.ts";
import { ENDS, REMARKS } from "./habits.ts";
import { choicesOf } from "./legend.ts";
import { IDENTIFIERS, namesAmount } from "./parameters.ts";
import { isDated, proseOf } from "./prose.ts";
import type { Setting } from "./signs.ts";
import { revises, verbOfCommand } from "./verbs.ts";
import { keyOf, setOf } from "./words.ts";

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
  [setOf("price unit-price cost"), isId],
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
  [setOf("environment stage"), ({ param }) => takesPairs(param)],
  // A host may only label a thing, where a server is what the call reaches.
  [
    setOf("server address"),
    ({ param, own }) =>
      /^host/.test(own) && !/^$|server|connect|listen|bind|address|remote/i.test(proseOf(param)),
  ],
  // Where a thing is put is neither where it came from nor where the tool keeps its data.
  [
    setOf("location place"),
    ({ param, own }) => /(dir|directory|home)$/.test(own) || /\bfrom\b/i.test(proseOf(param)),
  ],
  // A count may be of what goes.
  [new Set([...COUNTS, "num", "units"]), ({ own }) => /^(keep|retain)/.test(own)],
  [setOf("filename file-name"), ({ beside }) => beside.includes("name")],
  [
    setOf("text message"),
    ({ own, beside }) => own === "content" && beside.some((name) => /comment|message/.test(name)),
  ],
  [new Set(["reason", ...REMARKS]), ({ param, own }) => IS_PUBLISHED.test(`${own} ${proseOf(param)}`)],
  [REMARKS, isRemark],
];

export function misleads(key: string, param: Param, { command, named }: Setting): boolean {
  // The first of "equal, shares or exact" is a value, and no name.
  if (choicesOf(param).includes(key)) return true;
  return DOUBTS.some(([keys, holds]) => {
    if (!keys.has(key)) return false;
    const beside = named.flatMap(({ name }) => (name === param.name ? [] : keyOf(name)));
    return holds({ param, own: keyOf(param.name), beside, command }, key);
  });
}
