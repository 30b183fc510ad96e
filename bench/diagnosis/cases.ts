import { readFileSync } from "node:fs";
import { z } from "zod";
import type { Call } from "../../lib/calls/call.ts";
import type { Mistake } from "../../lib/diagnose/mistake.ts";
import { diagnoseSession } from "../../lib/diagnose/session.ts";

const caseSchema = z.object({
  id: z.string(),
  call: z.object({ command: z.string().optional(), tool: z.string().optional(), input: z.json().optional() }),
  output: z.string(),
  exitCode: z.number().nullable(),
  expect: z.object({
    mistake: z.boolean(),
    kind: z.string().nullable(),
    token: z.string().nullable(),
    param: z.string().optional(),
    allowed: z.array(z.string()).optional(),
    suggestion: z.string().optional(),
  }),
});
type Case = z.infer<typeof caseSchema>;

/** How many were right, of how many, and which were not. */
export interface Score {
  count: number;
  of: number;
  wrong: string[];
}

export function readJsonLines<T>(file: string, schema: z.ZodType<T>): T[] {
  return readFileSync(file, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => schema.parse(JSON.parse(line)));
}

export function score<T>(items: T[], isRight: (item: T) => boolean, name: (item: T) => string): Score {
  const wrong = items.filter((item) => !isRight(item)).map(name);
  return { count: items.length - wrong.length, of: items.length, wrong };
}

/** The cases do not say whether a JSON call failed. Marking all as failed gives the answer away least. */
function toCall({ id, call, output, exitCode }: Case): Call {
  return {
    ...{ key: id, id, session: id, agent: null, position: 0, batch: null, time: null, harness: "bench" },
    ...{ harnessVersion: null, model: null, project: null, durationMs: null, tokens: null },
    ...{ release: null, decision: null, exitCode, output, outputSize: output.length },
    server: call.tool ? "server" : null,
    name: call.tool ?? null,
    commands: call.command ? [call.command] : [],
    input: call.input ?? null,
    status: exitCode === 0 ? "ok" : "failed",
  };
}

function hasDetails({ expect }: Case, mistake: Mistake | undefined): boolean {
  const agrees = (wanted: unknown, got: unknown): boolean =>
    wanted === undefined || JSON.stringify(wanted) === JSON.stringify(got);
  return (
    agrees(expect.param, mistake?.param) &&
    agrees(expect.allowed, mistake?.allowed) &&
    agrees(expect.suggestion, mistake?.suggestion)
  );
}

export function scoreCases(file: string): Record<"named" | "detailed" | "quiet", Score> {
  const results = readJsonLines(file, caseSchema).map((each) => ({
    ...each,
    found: diagnoseSession([toCall(each)])[0]?.mistakes ?? [],
  }));
  const name = ({ id, found }: (typeof results)[number]): string =>
    `${id} ${JSON.stringify(found.map(({ kind, token, param, allowed, suggestion }) => [kind, token, param, allowed, suggestion]))}`;
  const mistakes = results.filter(({ expect }) => expect.mistake);
  return {
    named: score(
      mistakes,
      ({ expect, found }) =>
        found.length === 1 && found[0]?.kind === expect.kind && found[0].token === expect.token,
      name,
    ),
    detailed: score(mistakes, (each) => hasDetails(each, each.found[0]), name),
    quiet: score(
      results.filter(({ expect }) => !expect.mistake),
      ({ found }) => found.length === 0,
      name,
    ),
  };
}
