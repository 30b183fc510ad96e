import { maskIndices } from "../../diagnose/json/paths.ts";
import { pathWords } from "../../runtime/commands.ts";
import type { MistakeEvidence, ToolEvidence } from "../evidence.ts";
import { type Arg, isPositional, partsOf, type Reading, readInvocation, textOf } from "./reading.ts";

/** A value's items, where it is a list or a comma list; else the value alone. */
export function itemsOf(value: Arg["value"]): string[] {
  return Array.isArray(value) ? value.map(textOf) : textOf(value).split(",");
}

export const isAboutCommand = ({ kind }: MistakeEvidence): boolean =>
  kind === "unknown_command" || kind === "unknown_tool";

/** Whether the argument is, or lies within, the one that the error missed. */
export const supplies = (arg: Arg | undefined, { kind, token }: MistakeEvidence): boolean =>
  kind === "missing_required" && `${arg?.param}.`.startsWith(`${maskIndices(token ?? "")}.`);

/** How many of the call's words are a command that exists. */
export function validDepth(mistake: MistakeEvidence, { words, confirmed }: Reading): number {
  if (!("argv" in mistake.invocation)) return confirmed;
  const path = pathWords(mistake.fingerprint.command);
  return path.every((word, at) => words[at]?.value === word) ? Math.max(path.length, confirmed) : confirmed;
}

export const wordsAsPath = (words: Arg[]): string => words.map(({ value }) => textOf(value)).join(" ");

/** The arguments that follow a command of so many words. */
export function argsAfter({ words, named }: Reading, depth: number): Arg[] {
  return [...words.slice(depth).map((word, at) => ({ ...word, param: `#${at + 1}` })), ...named];
}

/** Whether the error was about this argument, by its name or by its value. */
export function isAtFault(mistake: MistakeEvidence, arg: Arg): boolean {
  const { kind, token, param, fingerprint } = mistake;
  if (token === null || isAboutCommand(mistake)) return false;
  const names = [token, ...(param ? [`${param}.${token}`] : [])].map(maskIndices);
  if (kind === "wrong_type" && isPositional(arg))
    return textOf(arg.value).toLowerCase() === fingerprint.detail;
  if (
    names.includes(arg.param) ||
    (kind === "unknown_param" && names.some((name) => arg.param.startsWith(`${name}.`)))
  )
    return true;
  if (kind === "wrong_type") return names.some((name) => name.startsWith(`${arg.param}.*`));
  if (kind === "unknown_flag") return /^-[^-]{2,}$/.test(arg.param) && arg.param.includes(token.slice(1));
  const here = !param || isPositional(arg) || maskIndices(param).replace(/\.\*$/, "") === arg.param;
  return here && (textOf(arg.value) === token || itemsOf(arg.value).includes(token));
}

function withParts(args: Arg[], depth = 0): Arg[] {
  return args.flatMap((arg) => [arg, ...(depth < 8 ? withParts(partsOf(arg) ?? [], depth + 1) : [])]);
}

/** The command that a mistake was made on, and the argument at fault where one can be found. */
export function locateFault(
  mistake: MistakeEvidence,
  evidence: ToolEvidence,
): { command: string; arg: Arg | undefined } {
  const reading = readInvocation(mistake.invocation, evidence);
  const depth = validDepth(mistake, reading);
  const arg = withParts(argsAfter(reading, depth)).find((one) => isAtFault(mistake, one));
  return { command: wordsAsPath(reading.words.slice(0, depth)), arg };
}
