import { isObject } from "../../calls/json.ts";
import { resolveShape } from "../../runtime/commands.ts";
import type { RuleBody } from "../../runtime/rule.ts";
import { namesBeside, paramOf } from "../interface.ts";
import { scoped } from "../paths.ts";
import type { Change } from "./pairing.ts";
import type { Study } from "./study.ts";
import { argumentsUsed } from "./working-calls.ts";

/** A template that moves whole members, and the changes that are left to other rules. */
interface Rewrapped {
  rules: RuleBody[];
  changes: Change[];
}

const FIELDS = "{fields}";

/** The key that `inner` stands within, where it is `outer` one level down. */
const wrapperOf = (outer = "", inner = ""): string | undefined =>
  !/^[-#]|\./.test(outer) && inner.endsWith(`.${outer}`) ? /^[^.]+(?=\.[^.]+$)/.exec(inner)?.[0] : undefined;

function wrap(wrapper: string, changes: Change[], { tool, edit, facts, evidence }: Study): Rewrapped | null {
  const { names, complete } = namesBeside(facts.contract, edit.to, wrapper);
  const holdsFields = (name: string): boolean =>
    resolveShape(paramOf(facts.contract, edit.to, name) ?? {}, facts.contract).fields !== undefined;
  const listed = complete && holdsFields(wrapper);
  const beside = complete
    ? []
    : edit.changes.flatMap(({ from, to }) =>
        from && from.param === to?.param && !from.param.includes(".") ? from.param : [],
      );
  // With no contract, only a wrapper that every call needs can be given whatever else the call holds.
  const sure = complete
    ? (listed || facts.requires(edit.to, wrapper)) &&
      names.every((name) => name === wrapper || !holdsFields(name))
    : facts.requires(edit.to, wrapper) &&
      argumentsUsed(edit.to, evidence)?.every(
        ({ param, value }) => beside.includes(param) || (param === wrapper && isObject(value)),
      );
  if (!sure) return null;
  const kept = Object.fromEntries(
    beside.map((name, at) => [name, `{${/^[A-Za-z_]\w*$/.test(name) ? name : `key${at}`}}`]),
  );
  const from = { input: kept, rest: FIELDS };
  return {
    rules: [
      { type: "reshape", tool, ...scoped(edit.to), from, to: { input: { ...kept, [wrapper]: FIELDS } } },
    ],
    changes: changes.flatMap((change) => {
      const { from, to } = change;
      const carried = from && to?.param.startsWith(`${wrapper}.`) && !from.param.includes(".");
      // A listed wrapper takes only its own fields, so a wrong name is still outside it.
      const inside = carried && (!listed || wrapperOf(from.param, to?.param));
      return inside ? { from: { ...from, param: `${wrapper}.${from.param}` }, to } : change;
    }),
  };
}

function unwrap(wrapper: string, changes: Change[], { tool, edit }: Study): Rewrapped {
  const from = { input: { [wrapper]: FIELDS } };
  return {
    rules: [{ type: "reshape", tool, ...scoped(edit.to), from, to: { input: {}, rest: FIELDS } }],
    changes: changes.map(({ from, to }) => ({
      from: from?.param.startsWith(`${wrapper}.`)
        ? { ...from, param: from.param.slice(wrapper.length + 1) }
        : from,
      to,
    })),
  };
}

/** `{query}` fixed as `{params: {query}}` says where every other key goes too, and so does the reverse. */
export function rewrapped(changes: Change[], study: Study): Rewrapped {
  const [into] = changes.flatMap(({ from, to }) => wrapperOf(from?.param, to?.param) ?? []);
  const [outOf] = changes.flatMap(({ from, to }) => wrapperOf(to?.param, from?.param) ?? []);
  const emptied = outOf && !study.edit.changes.some(({ to }) => to?.param.startsWith(`${outOf}.`));
  return (
    (into && wrap(into, changes, study)) || (emptied ? unwrap(outOf, changes, study) : { rules: [], changes })
  );
}
