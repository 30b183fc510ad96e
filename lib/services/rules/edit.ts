import { z } from "zod";
import { canonicalJson } from "../../calls/json.ts";
import { SanchoError } from "../../errors.ts";
import { ruleBodySchema } from "../../runtime/schema.ts";
import { markToolsStale } from "../tools/directory.ts";
import { changeInput, undoable } from "../undo/undoable.ts";
import { verb } from "../verb.ts";
import { checkTool, ensureToolsOf, judgeDraft, placeRule } from "./draft.ts";
import { putStates } from "./put-states.ts";
import { saveAssessments, saveRevisions } from "./save.ts";
import { ruleStateSchema } from "./schemas.ts";
import { differenceFrom } from "./stale.ts";
import { afterEdit, asEdited, pendingOf, sameState, stateOf } from "./state.ts";
import { nextRevision, requireRule } from "./stored.ts";
import { savedRule, savedRuleSchema } from "./write.ts";

export const editRule = verb({
  summary: "Make a new revision of a rule, which needs approval; an approved one stays in force until then",
  needs: "triage",
  input: z.object({
    id: z.string(),
    revision: z.int().describe("The one that was edited: that of a pending edit, if there is one"),
    rule: ruleBodySchema,
    seen: ruleStateSchema.optional(),
    ...changeInput,
  }),
  output: savedRuleSchema,
  async run(context, { id, revision: base, rule, seen, change }) {
    const { tool, body } = await placeRule(context.db, rule);
    const draft = { id, toolId: tool.id, origin: "person" as const, proposalKey: null, body };
    const judged = await judgeDraft(context.db, { ...draft, revision: 0 });
    return undoable(context, { change, needs: "triage" }, async (db, audit, watch) => {
      const stored = await requireRule(db, id);
      const latest = pendingOf(stored) ?? stored;
      const isSame = (other: { body: object }): boolean => canonicalJson(other.body) === canonicalJson(body);
      // Also the same save again, whose first answer was lost.
      if (isSame(latest) && latest.status === "proposed") return savedRule(id, latest.revision, stored);
      if (base !== latest.revision && base !== stored.edit?.revision) {
        throw new SanchoError(
          "conflict",
          `${latest.author} saved revision ${latest.revision} of this rule while you were editing it.`,
        );
      }
      if (seen && !sameState(stored, seen))
        throw new SanchoError("conflict", `Nothing was saved. ${await differenceFrom(db, stored, seen)}`);
      if (isSame(latest)) return savedRule(id, latest.revision, stored);

      await watch({ rules: [id] });
      if (isSame(stored)) {
        // Edited back to what is in force, which leaves nothing to approve.
        const to = { ...stateOf(stored), edit: null };
        await putStates(db, [{ rule: stored, to }]);
        audit("rule.drop_edit", id, { revision: asEdited(stored).revision });
        return savedRule(id, stored.revision, to);
      }
      checkTool(stored, tool);
      const revision = nextRevision(stored);
      const links = await db.prisma.rulePattern.findMany({ where: { ruleId: id } });
      await ensureToolsOf(db, [draft]);
      await saveRevisions(db, [{ ...draft, revision }], context.actor);
      await saveAssessments(db, [{ ...judged, revision, patterns: links.map((link) => link.patternId) }]);
      await markToolsStale(db, [stored.toolId, tool.id]);
      audit("rule.edit", id, { revision });
      return savedRule(id, revision, afterEdit(stored, revision));
    });
  },
});
