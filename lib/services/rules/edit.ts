import { z } from "zod";
import { canonicalJson } from "../../calls/json.ts";
import { SanchoError } from "../../errors.ts";
import { ruleBodySchema } from "../../runtime/schema.ts";
import { change } from "../change.ts";
import { markToolsStale } from "../tools/directory.ts";
import { verb } from "../verb.ts";
import { ensureToolsOf, judgeDraft, placeRule } from "./draft.ts";
import { saveAssessments, saveRevisions } from "./save.ts";
import { requireRule } from "./stored.ts";
import { savedRuleSchema } from "./write.ts";

export const editRule = verb({
  summary: "Make a new revision of a rule, which needs approval again; `revision` is the one that was edited",
  needs: "triage",
  input: z.object({ id: z.string(), revision: z.int(), rule: ruleBodySchema }),
  output: savedRuleSchema,
  async run(context, { id, revision, rule }) {
    const { tool, body } = await placeRule(context.db, rule);
    const draft = {
      id,
      toolId: tool.id,
      origin: "person" as const,
      proposalKey: null,
      revision: revision + 1,
      body,
    };
    const judged = await judgeDraft(context.db, draft);
    return change(context, async (db, audit) => {
      const stored = await requireRule(db, id);
      if (stored.revision !== revision) {
        throw new SanchoError(
          "conflict",
          `${stored.author} saved revision ${stored.revision} of this rule while you were editing it.`,
        );
      }
      if (canonicalJson(stored.body) === canonicalJson(body)) return { id, revision };
      if (stored.toolId !== tool.id && stored.approvedRevision !== null) {
        throw new SanchoError("invalid", "An approved rule keeps its tool; retire it and write a new one.");
      }
      const links = await db.prisma.rulePattern.findMany({ where: { ruleId: id } });
      await ensureToolsOf(db, [draft]);
      await saveRevisions(db, [draft], context.actor);
      await saveAssessments(db, [{ ...judged, patterns: links.map((link) => link.patternId) }]);
      await markToolsStale(db, [stored.toolId, tool.id]);
      audit("rule.edit", id, { revision: draft.revision });
      return { id, revision: draft.revision };
    });
  },
});
