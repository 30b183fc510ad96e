import type { Call } from "../../calls/call.ts";
import { invocationsOf } from "../../calls/invocation.ts";
import type { Db } from "../../db/db.ts";
import type { Bundle } from "../../runtime/bundle.ts";
import type { Contract } from "../../runtime/contract.ts";
import { findViolations } from "../../runtime/violations.ts";
import { trialOfProject } from "../../trials/runs.ts";
import type { Refusal } from "../decisions/refusal.ts";

/** What a trial ran under. Its calls belong to no release, so only this tells why one was refused. */
interface Tried {
  bundle?: Bundle;
  /** Set for a dry trial. */
  contract?: Contract;
}

export async function loadTried(db: Db, calls: Call[]): Promise<(call: Call) => Tried> {
  const ids = [...new Set(calls.flatMap((call) => trialOfProject(call.project) ?? []))];
  const trials = ids.length > 0 ? await db.prisma.trial.findMany({ where: { id: { in: ids } } }) : [];
  const parsed = <Value>(text: string | null): Value | undefined => (text ? JSON.parse(text) : undefined);
  const byId = new Map<string | null, Tried>(
    trials.map(({ id, bundle, contract }) => [id, { bundle: parsed(bundle), contract: parsed(contract) }]),
  );
  return (call) => byId.get(trialOfProject(call.project)) ?? {};
}

/** The stand-in refused the call by the contract, so its faults are known without reading the error. */
export function dryRefusal(ran: Call, contract: Contract): Refusal | undefined {
  const [invocation] = invocationsOf(ran);
  if (!invocation || ran.status !== "failed") return undefined;
  const refused = { at: 0, contract, violations: findViolations(invocation, contract) };
  return { invocation, strict: { ...ran, refused } };
}
