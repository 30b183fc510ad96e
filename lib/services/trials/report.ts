import { z } from "zod";
import { decisionRecordSchema } from "../../adapters/record-schema.ts";
import { SanchoError } from "../../errors.ts";
import { CallMaker } from "../../logs/draft.ts";
import { createRedactor } from "../../logs/redact.ts";
import { ENDINGS, projectOfTrial } from "../../trials/runs.ts";
import { sessionIdOf } from "../calls/rows.ts";
import { ownCall } from "../decisions/own-call.ts";
import { insertDecisions, linkOwnCalls, redacted } from "../decisions/store.ts";
import { storeLive } from "../imports/live.ts";
import { readSettings } from "../settings/settings.ts";
import { verb } from "../verb.ts";
import { noTrial, readTrial, trialSchema } from "./read.ts";

const TITLE_LENGTH = 160;

export const addTrialRun = verb({
  summary: "Store one run of a trial's task, with its calls as a session; safe to repeat",
  needs: "triage",
  input: z.object({
    id: z.string(),
    task: z.int32().min(1),
    repeat: z.int32().min(1),
    taskKey: z.string().regex(/^\w{1,64}$/),
    title: z.string().min(1),
    ending: z.enum(ENDINGS),
    passed: z.boolean().nullable(),
    tokens: z.number().min(0).nullable(),
    durationMs: z.number().min(0),
    decisions: z.array(decisionRecordSchema),
  }),
  output: z.object({}),
  async run(context, { id, decisions, ...run }) {
    const redactor = createRedactor((await readSettings(context.db)).redactTerms);
    const maker = new CallMaker(redactor);
    const session = `Trial ${id}, task ${run.task}, run ${run.repeat}`;
    await context.db.transaction(async (db) => {
      await db.lock("calls");
      const trial = await db.prisma.trial.findUnique({
        where: { id },
        omit: { bundle: true, contract: true },
      });
      if (!trial) throw noTrial(id);
      if (trial.finishedAt) throw new SanchoError("conflict", `Trial ${id} has ended.`);
      const title = maker.label(run.title, TITLE_LENGTH) ?? "";
      const data = { ...run, title, trialId: id, sessionId: sessionIdOf(maker.label(session) ?? "") };
      await db.prisma.trialRun.createMany({ data, skipDuplicates: true });
      await db.prisma.trial.update({ where: { id }, data: { activeAt: new Date() }, select: { id: true } });
      // Under no release, so that these calls are no hits and can make no pattern regress.
      const records = decisions.map((record) => ({ ...redacted(record, redactor), session, known: null }));
      const fresh = await insertDecisions(db, records);
      const origin = { harness: trial.harness, model: trial.model, project: projectOfTrial(id) };
      const calls = fresh.flatMap((record) => ownCall(record, null, maker) ?? []);
      await storeLive(
        { ...context, db },
        `Trial ${id}`,
        calls.map((call) => ({ ...call, ...origin })),
      );
      const ids = fresh.map((record) => record.id);
      await linkOwnCalls(db, ids);
      // No transcript may take these calls for its own.
      await db.prisma.decision.updateMany({ where: { id: { in: ids } }, data: { joined: true } });
    });
    context.wake();
    return {};
  },
});

export const finishTrial = verb({
  summary: "Say that a trial has sent all that it will; safe to repeat",
  needs: "triage",
  input: z.object({ id: z.string() }),
  output: trialSchema,
  async run({ db }, { id }) {
    await db.prisma.trial.updateMany({ where: { id, finishedAt: null }, data: { finishedAt: new Date() } });
    return readTrial(db, id);
  },
});
