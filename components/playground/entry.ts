import { shellInvocations } from "@/lib/calls/invocation.ts";
import { parseJson } from "@/lib/calls/json.ts";
import type { Bundle } from "@/lib/runtime/bundle.ts";
import type { Decision, Environment, JsonCall, ShellCall, Step } from "@/lib/runtime/decision.ts";
import { execute } from "@/lib/runtime/execute.ts";

export const ENTRY_KEYS = [
  "form",
  "line",
  "name",
  "input",
  "output",
  "os",
  "shell",
  "in",
  "version",
] as const;

/** What is typed into the playground, under the names that it has in the URL. */
export type Entry = Record<(typeof ENTRY_KEYS)[number], string>;
export type EnteredCall = ShellCall | JsonCall;

/** Null until enough is typed. Input that is no JSON goes on as text, as it would from a harness. */
export function callOf({ form, line, name, input }: Entry): EnteredCall | null {
  if (form !== "json") return line.trim() ? { line } : null;
  if (!name.trim()) return null;
  const parsed = input.trim() ? parseJson(input) : {};
  return { tool: name.trim(), input: parsed === undefined ? input : parsed };
}

export function environmentOf(entry: Entry): Environment {
  const facts = { os: entry.os, shell: entry.shell, project: entry.in, toolVersion: entry.version };
  return Object.fromEntries(Object.entries(facts).filter(([, value]) => value));
}

export const callText = (call: EnteredCall): string =>
  "line" in call ? call.line : `${call.tool} ${JSON.stringify(call.input)}`;

/** What the execute layer does if every attempt fails with `output`. Nothing runs, and nothing waits. */
export async function stepsOnFailure(
  bundle: Bundle,
  decided: Decision<EnteredCall>,
  output: string,
  environment: Environment,
): Promise<Step[]> {
  const calls =
    "line" in decided ? shellInvocations(decided.line) : [{ tool: decided.tool, input: decided.input }];
  const io = {
    run: async () => ({ failed: true, output }),
    sleep: async (): Promise<void> => {},
    random: (): number => 1,
  };
  const runs = await Promise.all(calls.map((call) => execute(bundle, call, io, environment)));
  return runs.flatMap(({ decision }) => decision.steps.filter(({ layer }) => layer === "execute"));
}
