import { z } from "zod";
import { canonicalJson } from "../../calls/json.ts";
import { SanchoError } from "../../errors.ts";
import { readRulesFile } from "../../exports/yaml.ts";
import { summarizeRule } from "../../rules/describe.ts";
import type { RuleBody } from "../../runtime/rule.ts";
import { change } from "../change.ts";
import { ensureTools, loadDirectory, markToolsStale } from "../tools/directory.ts";
import { giveContract } from "../tools/give-contract.ts";
import { addName, refuseStaleName } from "../tools/names.ts";
import { verb } from "../verb.ts";
import { checkTool, ensureToolsOf, newRuleId } from "./draft.ts";
import { type Revised, saveRevisions } from "./save.ts";
import { asEdited } from "./state.ts";
import { loadRules, nextRevision, type StoredRule } from "./stored.ts";

const unseenSchema = z.object({
  id: z.string(),
  revision: z.int(),
  author: z.string(),
  stored: z.string(),
  imported: z.string(),
});

/** The revision in force, or the edit, that says just this. */
const twinOf = (rule: StoredRule | undefined, body: RuleBody): StoredRule["edit"] | StoredRule | undefined =>
  [rule, rule?.edit].find((each) => canonicalJson(each?.body) === canonicalJson(body));

export const importRules = verb({
  summary: "Propose the rules of a YAML file or a bundle; those that are there already keep their status",
  needs: "decide",
  input: z.object({
    text: z.string(),
    seen: z
      .record(z.string(), z.int())
      .optional()
      .describe("By id, the latest revision that you saw of each rule that the file changes"),
  }),
  output: z.object({
    ids: z.array(z.string()),
    added: z.number(),
    changed: z.number(),
    unapproved: z.record(z.string(), z.int()).describe("By id, the file's revisions that are not in force"),
    unseen: z
      .array(unseenSchema)
      .describe("Rules that the file changes and `seen` lacks. If any, nothing was imported"),
  }),
  run(context, { text, seen }) {
    const file = readRulesFile(text);
    return change(context, async (db, audit) => {
      const rewritten = await loadRules(db, {
        id: { in: seen ? file.rules.flatMap(({ id }) => id ?? []) : [] },
      });
      const unseen = file.rules.flatMap(({ id, ...rule }) => {
        const before = rewritten.find((each) => each.id === id);
        if (!before || twinOf(before, rule)) return [];
        const { revision, author, body } = asEdited(before);
        const texts = { stored: summarizeRule(body), imported: summarizeRule(rule) };
        return seen?.[before.id] === revision ? [] : { id: before.id, revision, author, ...texts };
      });
      if (unseen.length > 0) return { ids: [], added: 0, changed: 0, unapproved: {}, unseen };
      for (const { name, names = [], contract } of file.tools) {
        const tool = (await loadDirectory(db))(name);
        await ensureTools(db, [{ ...tool, form: !contract || contract.form === "argv" ? "argv" : "json" }]);
        for (const other of names) {
          if (seen) await refuseStaleName(db, other, null, tool.id);
          await addName(db, context.actor, tool, other);
        }
        // A bundle holds only part of a contract, so it never replaces one.
        const { contractVersion } = await db.prisma.tool.findUniqueOrThrow({ where: { id: tool.id } });
        if (contract && contractVersion === 0)
          await giveContract(db, context.actor, tool, contract, "a rules file");
      }

      const directory = await loadDirectory(db);
      const stored = await loadRules(db, {});
      const byId = new Map(stored.map((rule) => [rule.id, rule]));
      const byText = new Map(
        stored.flatMap((rule) =>
          [rule, asEdited(rule)].map(({ body }) => [canonicalJson(body), rule.id] as const),
        ),
      );
      const revised: Revised[] = [];
      const ids = new Set<string>();
      const unapproved: Record<string, number> = {};
      for (const { id: written, ...rule } of file.rules) {
        const tool = directory(rule.tool);
        const body: RuleBody = { ...rule, tool: tool.name };
        const id = written ?? byText.get(canonicalJson(body)) ?? (await newRuleId(db, body));
        if (ids.has(id) && written)
          throw new SanchoError("invalid", `Two rules in the file have the id ${id}.`);
        if (ids.has(id)) continue;
        ids.add(id);
        const before = byId.get(id);
        const twin = twinOf(before, body);
        const revision = twin?.revision ?? nextRevision(before);
        if (twin?.status !== "approved") unapproved[id] = revision;
        if (twin) continue;
        checkTool(before, tool);
        revised.push({ id, toolId: tool.id, origin: "person", proposalKey: null, revision, body });
        audit("rule.import", id, { revision });
      }
      await ensureToolsOf(db, revised);
      await saveRevisions(db, revised, context.actor);
      await markToolsStale(
        db,
        revised.map((rule) => rule.toolId),
      );
      const added = revised.filter((rule) => rule.revision === 1).length;
      return { ids: [...ids], added, changed: revised.length - added, unapproved, unseen };
    });
  },
});
