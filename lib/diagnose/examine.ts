import type { Call } from "../calls/call.ts";
import {
  type ArgvInvocation,
  asInterpreted,
  harnessInvocation,
  type Invocation,
  requestOf,
} from "../calls/invocation.ts";
import type { Contract } from "../runtime/contract.ts";
import { argvFindings, mayComplain } from "./argv/findings.ts";
import { closerFindings } from "./closer.ts";
import { type Refused, refusedFindings, withContract } from "./contract-check.ts";
import { ordinaryFailure } from "./failure.ts";
import { distinctFindings, type Finding } from "./finding.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { jsonFindings } from "./json/findings.ts";
import { harnessFindings, relayedFindings } from "./json/in-shell.ts";
import type { Memory } from "./memory.ts";
import type { Fingerprint, OrdinaryFailure } from "./mistake.ts";
import { isInterpreter, isPlumbing, isReader } from "./programs.ts";
import { isRequest } from "./requests.ts";
import { plainLines } from "./text.ts";

export interface Knowledge {
  contractOf(tool: string): Contract | undefined;
  /** Whether an architect has made a pattern of this group of ordinary failures. */
  isPromoted?(tool: string, signature: string): boolean;
  /** Whether the catalog had a pattern for this before requests and PowerShell's errors were told from their programs. */
  isFiled?(fingerprint: Fingerprint): boolean;
}

/** A call, with what a strict runtime found if it refused the call in the tool's place. */
export type HandledCall = Call & { refused?: Refused };

/** What one call shows by itself. */
export interface Examined {
  call: Call;
  invocations: Invocation[];
  main: Invocation;
  findings: Finding[];
  failure: OrdinaryFailure | null;
}

/** `python: command not found` is no fault of the script's. */
function absentInterpreters(
  programs: ArgvInvocation[],
  among: (some: ArgvInvocation[]) => Finding[],
): Finding[] {
  const names = programs.flatMap(({ interpreter }) => interpreter?.[0] ?? []);
  if (names.length === 0) return [];
  return among(programs.map(asInterpreted)).filter(
    ({ kind, token }) => kind === "unknown_command" && names.includes(token ?? ""),
  );
}

function printedFindings(call: HandledCall, invocations: Invocation[], memory: Memory): Finding[] {
  if (call.refused) return refusedFindings(call.refused, invocations);
  const { output } = call;
  const failed = call.status === "failed";
  const [first] = invocations;
  if (call.commands.length === 0 && first && !("argv" in first)) {
    const refused = typeof call.input === "string" ? harnessFindings(call) : [];
    return refused.length > 0 ? refused : jsonFindings(first, output, failed);
  }
  const programs = invocations.filter((each): each is ArgvInvocation => "argv" in each);
  const refused = harnessFindings(call);
  if (refused.length > 0) return refused;
  if (!failed && !mayComplain(output)) return relayedFindings(programs, output, memory.scripts, failed);
  const text = call.commands.join("\n");
  // A line too broken to parse still belongs to the program that it names first.
  const suspects =
    programs.length > 0
      ? programs
      : [{ tool: /[\w.-]+/.exec(text)?.[0] ?? "shell", argv: text.split(/\s+/), expanding: [] }];
  const lines = plainLines(output);
  const among = (some: ArgvInvocation[]): Finding[] =>
    argvFindings({ text, invocations: some, lines, failed }, memory.built);
  const found = [...absentInterpreters(suspects, among), ...among(suspects)];
  return found.length > 0 ? found : relayedFindings(programs, output, memory.scripts, failed);
}

/** The program whose prefix the error bears, else the first that does more than read. */
function failing(invocations: Invocation[], main: Invocation, output: string): Invocation {
  const speaks = (each: Invocation): boolean =>
    output.startsWith(`${each.tool}: `) || output.includes(`\n${each.tool}: `);
  const programs = invocations.filter((each): each is ArgvInvocation => "argv" in each && !isPlumbing(each));
  const traced = output.includes("Traceback (most")
    ? programs.find((each) => asInterpreted(each).tool.startsWith("python"))
    : undefined;
  return programs.find(speaks) ?? traced ?? programs.find((each) => !isReader(each)) ?? main;
}

/** A script's calls are known only by their errors, so those that were refused are watched for a retry. */
function retriedByScript(call: Call, involved: Invocation[], memory: Memory): Invocation[] {
  if (!involved.some((each) => "argv" in each && isInterpreter(each))) return [];
  const refused = involved.filter((each) => "name" in each);
  // A script that crashed may never have reached the call.
  const retried = call.status === "ok" ? memory.rewritten() : [];
  for (const each of refused) memory.refused.set(each.name, each);
  return retried.filter(({ name }) => !refused.some((each) => each.name === name));
}

/** A mistake that already has its pattern keeps it, with its id and all that people decided about it. */
function isCatalogued(
  told: Finding[],
  failure: () => OrdinaryFailure | null,
  knowledge?: Knowledge,
): boolean {
  const group = told.length === 0 && failure();
  if (group) return knowledge?.isPromoted?.(group.tool, group.signature) ?? false;
  return told.some((one) =>
    knowledge?.isFiled?.(fingerprintOf(one, knowledge.contractOf(one.invocation.tool))),
  );
}

export function examine(call: HandledCall, memory: Memory, knowledge?: Knowledge): Examined {
  const invocations = memory.read(call);
  const first = invocations.find((each) => !isPlumbing(each)) ?? invocations[0] ?? harnessInvocation(call);
  const plain = requestOf(first) ?? first;
  if (call.status === "cancelled") return { call, invocations, main: plain, findings: [], failure: null };

  const failed = call.status === "failed";
  const told = printedFindings(call, invocations, memory);
  const closer = call.refused ? null : closerFindings(call, invocations, told);
  const ofProgram = (): OrdinaryFailure | null =>
    failed ? ordinaryFailure(call, failing(invocations, first, call.output)) : null;
  const printed = distinctFindings(closer && !isCatalogued(told, ofProgram, knowledge) ? closer : told);
  // Most calls end here: a contract never condemns a command line that drew no complaint.
  const quiet = printed.length === 0 && !failed && memory.refused.size === 0;
  if (quiet && ("argv" in plain || !knowledge?.contractOf(plain.tool)))
    return { call, invocations, main: plain, findings: printed, failure: null };
  const involved = [...new Set([...printed.map(({ invocation }) => invocation), ...invocations])];
  const findings = distinctFindings(
    involved.flatMap((invocation) => {
      const own = printed.filter((finding) => finding.invocation === invocation);
      const whole = isRequest(invocation)
        ? !invocation.inexact
        : own.length > 0 || call.commands.length === 0;
      const checked = call.status !== "unknown" && whole;
      const contract = checked ? knowledge?.contractOf(invocation.tool) : undefined;
      return contract ? withContract(invocation, contract, own, failed) : own;
    }),
  );
  const all = [...new Set([...invocations, ...involved, ...retriedByScript(call, involved, memory)])];
  if (findings[0] || !failed)
    return { call, invocations: all, main: findings[0]?.invocation ?? plain, findings, failure: null };

  const program = failing(invocations, first, call.output);
  const own = ordinaryFailure(call, program);
  // A group that was promoted as the program's stays so.
  const main = (knowledge?.isPromoted?.(own.tool, own.signature) ? undefined : requestOf(program)) ?? program;
  const failure = { ...own, tool: main.tool };
  if (!knowledge?.isPromoted?.(failure.tool, failure.signature))
    return { call, invocations, main, findings, failure };
  const promoted: Finding = {
    kind: "other",
    token: null,
    cause: failure.signature,
    invocation: main,
    error: failure.error,
  };
  return { call, invocations, main, findings: [promoted], failure: null };
}
