import { z } from "zod";
import { randomId } from "../../digest.ts";
import { createRedactor } from "../../logs/redact.ts";
import { readSettings } from "../settings/settings.ts";
import { verb } from "../verb.ts";

export const startImport = verb({
  summary: "Begin an import; then send its files or calls, and finish it",
  needs: "ingest",
  input: z.object({
    label: z.string().min(1),
    bytesTotal: z.number().min(0).default(0),
    /** An import to add to, if it still exists. */
    resume: z.string().optional(),
  }),
  output: z.object({ id: z.string(), redactTerms: z.array(z.string()) }),
  async change({ db, audit, actor }, { label, bytesTotal, resume }) {
    const { redactTerms } = await readSettings(db);
    const resumed = await db.prisma.import.updateMany({
      where: { id: resume ?? "", author: actor.name },
      data: { status: "reading", error: null, activeAt: new Date(), bytesTotal: { increment: bytesTotal } },
    });
    if (resume && resumed.count > 0) return { id: resume, redactTerms };
    const id = randomId("i");
    const data = {
      id,
      label: createRedactor(redactTerms).text(label.slice(0, 300)),
      author: actor.name,
    };
    await db.prisma.import.create({ data: { ...data, bytesTotal } });
    audit("import.start", id);
    return { id, redactTerms };
  },
});
