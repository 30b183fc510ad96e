import { z } from "zod";
import { CATEGORIES, KINDS } from "../../diagnose/mistake.ts";
import { SanchoError } from "../../errors.ts";
import { patternIdOf } from "../diagnosis/assign-patterns.ts";
import { ensureTools, loadDirectory } from "../tools/directory.ts";
import { verb } from "../verb.ts";
import { settlePatterns } from "./lifecycle.ts";

const words = z.string().trim().max(2000);

export const writePattern = verb({
  summary: "Write a pattern that no log shows; matching mistakes join it when they come",
  needs: "triage",
  input: z.object({
    tool: words.min(1),
    kind: z.enum(KINDS),
    category: z.enum(CATEGORIES),
    command: words.default(""),
    param: words.default(""),
    token: words.min(1),
    replacement: words.optional(),
    wrong: words.default(""),
    fix: words.optional(),
  }),
  output: z.object({ id: z.string() }),
  async change({ db, audit }, { tool: name, ...fields }) {
    const tool = (await loadDirectory(db))(name);
    const { command, kind, param, token } = fields;
    const id = patternIdOf({ tool: tool.name, command, kind, param, detail: token });
    const existing = await db.prisma.pattern.findUnique({ where: { id } });
    if (existing && (existing.count > 0 || existing.written)) {
      throw new SanchoError("conflict", `The catalog has this pattern already: ${id}.`);
    }
    await ensureTools(db, [{ ...tool, form: "argv" }]);
    const data = {
      ...fields,
      toolId: tool.id,
      written: true,
      review: "open",
      reviewedAt: new Date(),
    };
    await db.prisma.pattern.upsert({ where: { id }, create: { id, ...data }, update: data });
    await settlePatterns(db, [tool.id]);
    audit("pattern.write", id);
    return { id };
  },
});
