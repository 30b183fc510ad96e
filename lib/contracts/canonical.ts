import { canonicalJson, compareText } from "../calls/json.ts";
import type { CommandContract, Contract, Param, Shape } from "../runtime/contract.ts";

/** Drops what is absent or false, which both mean "not known". */
function known<T extends object>(value: T): T {
  const kept = Object.entries(value).filter(([, item]) => item !== undefined && item !== false);
  return Object.fromEntries(kept.sort(([a], [b]) => compareText(a, b))) as T;
}

const names = (list: readonly string[] | undefined): string[] | undefined =>
  list?.length ? [...new Set(list)].sort(compareText) : undefined;

function shape<T extends Shape>(value: T): T {
  return known({ ...value, items: value.items && shape(value.items), fields: params(value.fields) });
}

function params(list: readonly Param[] | undefined): Param[] | undefined {
  return list
    ?.map((param) => shape({ ...param, aliases: names(param.aliases), args: params(param.args) }))
    .sort((a, b) => (a.position ?? -1) - (b.position ?? -1) || compareText(a.name, b.name));
}

function command(value: CommandContract): CommandContract {
  const tidy = known({ ...value, aliases: names(value.aliases), params: params(value.params) });
  // Here false is a decision: "not safe to repeat".
  return value.safeToRepeat === false ? { ...tidy, safeToRepeat: false } : tidy;
}

/** The one way to write a contract, so that equal contracts are equal values. Allowed values keep their order. */
export function canonicalContract(contract: Contract): Contract {
  const types = Object.entries(contract.types ?? {}).map(([name, type]) => [name, shape(type)] as const);
  return known({
    ...contract,
    commands: contract.commands.map(command).sort((a, b) => compareText(a.path, b.path)),
    types: types.length > 0 ? known(Object.fromEntries(types)) : undefined,
  });
}

export const same = (a: unknown, b: unknown): boolean => canonicalJson(a) === canonicalJson(b);
