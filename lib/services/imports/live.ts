import { z } from "zod";
import type { Call } from "../../calls/call.ts";
import type { Db } from "../../db/db.ts";
import { digest } from "../../digest.ts";
import type { ToolSchema } from "../../logs/events.ts";
import { readOwnCalls } from "../../logs/own-calls.ts";
import { sessionIdOf } from "../calls/rows.ts";
import { authorise, type Context } from "../context.ts";
import { readSettings } from "../settings/settings.ts";
import { verb } from "../verb.ts";
import { appendParts } from "./append.ts";

/** A batch numbers its calls from the start, so it is put after what its sessions hold already. */
async function inSequence(db: Db, calls: Call[]): Promise<Call[]> {
  const names = [...new Set(calls.map((call) => call.session))];
  const where = { id: { in: names.map(sessionIdOf) } };
  const rows = await db.prisma.session.findMany({ where, select: { name: true, callCount: true } });
  const next = new Map(rows.map((row) => [row.name, row.callCount]));
  return calls
    .toSorted((a, b) => a.position - b.position)
    .map((call) => {
      const position = next.get(call.session) ?? 0;
      next.set(call.session, position + 1);
      return { ...call, position };
    });
}

/** Stores redacted calls that arrive live. Each road's calls of one day form one import, which can be deleted. */
export async function storeLive(
  context: Context,
  road: string,
  calls: Call[],
  schemas: ToolSchema[] = [],
): Promise<number> {
  authorise(context, "ingest");
  if (calls.length + schemas.length === 0) return 0;
  const label = `${road}, ${new Date().toISOString().slice(0, 10)}`;
  const id = `i_${digest(`${label}\n${context.actor.id}`, 12)}`;
  const newCalls = await context.db.transaction(async (db) => {
    await db.lock("calls");
    const create = { id, label, author: context.actor.name };
    await db.prisma.import.upsert({ where: { id }, create, update: { status: "reading" } });
    const part = { source: id, name: label, calls: await inSequence(db, calls), schemas, end: null };
    const added = await appendParts(db, id, [part], 0);
    await db.prisma.import.update({ where: { id }, data: { status: "diagnosing" } });
    return added;
  });
  context.wake();
  return newCalls;
}

const records = z.array(z.unknown()).max(10_000, "A batch may hold 10,000 calls at most");

export const sendCalls = verb({
  summary: "Store a batch of calls in Sancho's own format; safe to repeat",
  needs: "ingest",
  input: z.union([z.object({ calls: records }), records], "Send {calls: […]}, with 10,000 calls at most"),
  output: z.object({
    calls: z.number(),
    newCalls: z.number(),
    skipped: z.array(z.object({ index: z.number(), reason: z.string() })),
  }),
  async run(context, input) {
    const { redactTerms } = await readSettings(context.db);
    const { calls, skipped } = readOwnCalls(Array.isArray(input) ? input : input.calls, {
      terms: redactTerms,
    });
    return {
      calls: calls.length,
      newCalls: await storeLive(context, "Calls sent to the API", calls),
      skipped,
    };
  },
});
