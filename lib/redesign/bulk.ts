import { estimateTokens } from "../diagnose/tokens.ts";
import { inlineCode } from "../exports/markdown.ts";
import { plural } from "../plural.ts";
import { findCommand } from "../runtime/commands.ts";
import type { Item, Output, Study } from "./item.ts";
import { commandUse, readUse } from "./use.ts";

// Items about what a tool makes its callers read.

/** With less, that nobody used a thing says little. */
const MIN_SESSIONS = 5;
const MIN_CALLS = 30;
const MIN_COMMAND_CALLS = 20;
const NAMES_SHOWN = 6;

function listed(names: string[]): string {
  const shown = names.slice(0, NAMES_SHOWN).map(inlineCode).join(", ");
  return names.length > NAMES_SHOWN ? `${shown} and ${names.length - NAMES_SHOWN} more` : shown;
}

/** Commands and parameters that no call used, or tried to. */
export function removalItems({ evidence, outputs, sessions }: Study): Item[] {
  const { contract, mistakes } = evidence;
  const calls = outputs.reduce((sum, output) => sum + output.calls, 0);
  if (!contract || contract.form === "graphql" || sessions < MIN_SESSIONS || calls < MIN_CALLS) return [];
  const tried = mistakes.map(({ invocation }) => readUse(invocation, evidence));
  const called = new Set([...outputs, ...tried].map(({ command }) => command));
  const use = commandUse(evidence);
  // One whose parameters are unknown may be a group, with commands beneath it that were used.
  const commands = use
    .flatMap(
      ({ command, uses }) => (uses === 0 && !called.has(command) && findCommand(contract, command)) || [],
    )
    .filter(({ params }) => params !== undefined);
  const params = use.flatMap(({ command, uses, params: own }) => {
    const wasTried = (name: string): boolean =>
      tried.some((other) => other.command === command && other.args.some(({ param }) => param === name));
    const unused = own.filter(
      (param) => uses >= MIN_COMMAND_CALLS && param.uses === 0 && !wasTried(param.name),
    );
    const described = findCommand(contract, command)?.params ?? [];
    return described
      .filter(({ name }) => unused.some((param) => param.name === name))
      .map((param) => ({ command, param }));
  });
  const item = (noun: string, names: string[], described: unknown[]): Item[] => {
    const tokens = estimateTokens(JSON.stringify(described).length);
    const cost = `Describing them takes about ${plural(tokens, "token")}, each time that a caller loads them`;
    const summary = `Stop advertising ${plural(names.length, noun)} that nobody used: ${listed(names)}.`;
    const evidence = `No use in ${plural(calls, "call")} of ${plural(sessions, "session")}. ${cost}.`;
    const saves = { calls: 0, tokens };
    return names.length > 0 ? [{ kind: "remove", summary, evidence, saves, mistakes: [], done: false }] : [];
  };
  return [
    ...item(
      "command",
      commands.map(({ path }) => path),
      commands,
    ),
    ...item(
      "parameter",
      params.map(({ command, param }) => `${command} ${param.name}`.trim()),
      params.map(({ param }) => param),
    ),
  ];
}

const LARGE_TOKENS = 2000;
const AMPLE_TOKENS = 1000;
const MIN_RESULTS = 3;

export function shorteningItems({ evidence, outputs }: Study): Item[] {
  const measured = ({ command, calls }: Output): number =>
    evidence.handled.reduce((left, own) => left - (own.ran.command === command ? own.unmeasured : 0), calls);
  return outputs
    .map((output) => ({ ...output, calls: measured(output) }))
    .filter(({ calls, tokens }) => calls >= MIN_RESULTS && tokens >= LARGE_TOKENS * calls)
    .map(({ command, calls, tokens }) => ({
      kind: "shorten",
      summary: `Shorten the results of ${inlineCode(command || evidence.tool)}.`,
      evidence: `${plural(calls, "call")} returned about ${plural(Math.round(tokens / calls), "token")} each. The saving is for an average of ${plural(AMPLE_TOKENS, "token")}.`,
      saves: { calls: 0, tokens: Math.round(tokens - AMPLE_TOKENS * calls) },
      mistakes: [],
      done: false,
    }));
}
