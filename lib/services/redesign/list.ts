import { z } from "zod";
import type { Db } from "../../db/db.ts";
import { type Brief, writeBrief } from "../../exports/brief.ts";
import { inlineCode } from "../../exports/markdown.ts";
import { sortedSet } from "../../memo.ts";
import { plural } from "../../plural.ts";
import { ITEM_KINDS, type Item } from "../../redesign/item.ts";
import { redesign } from "../../redesign/redesign.ts";
import { realName } from "../../rules/check-contract.ts";
import { summarizeRule } from "../../rules/describe.ts";
import type { Contract } from "../../runtime/contract.ts";
import { ruleStateSchema } from "../rules/schemas.ts";
import { stateOf } from "../rules/state.ts";
import { loadRules } from "../rules/stored.ts";
import { verb } from "../verb.ts";
import { knownTool, loadStudy } from "./study.ts";

const MAX_OF_A_KIND = 3;

const itemSchema = z.object({
  kind: z.enum(ITEM_KINDS),
  summary: z.string(),
  saves: z.object({ calls: z.number(), tokens: z.number() }),
  patterns: z.array(z.string()),
  evidence: z.string(),
  brief: z.string().describe("Markdown"),
});

const needlessSchema = ruleStateSchema.extend({ id: z.string(), summary: z.string() });
const doneSchema = itemSchema.extend({
  needless: z.array(needlessSchema).describe("Approved rules that can be retired"),
});

export type ListedItem = z.output<typeof itemSchema>;
export type DoneItem = z.output<typeof doneSchema>;

const PROOFS: Partial<Record<Item["kind"], Brief["proof"]>> = { build: "works", explain: "explains" };

export const savingOf = ({ calls, tokens }: Item["saves"]): string =>
  `${calls > 0 ? `${plural(calls, "call")} and ` : ""}about ${plural(tokens, "token")}`;

export function briefOf({ kind, summary, evidence, saves, mistakes }: Item, tool: string): string {
  const paragraphs = [summary, `${evidence} The change would have saved ${savingOf(saves)}.`];
  return writeBrief({ title: `A change to ${inlineCode(tool)}`, paragraphs, mistakes, proof: PROOFS[kind] });
}

function listed(item: Item, tool: string): ListedItem {
  const { kind, summary, saves, evidence, mistakes } = item;
  const patterns = sortedSet(mistakes.map(({ pattern }) => pattern));
  return { kind, summary, saves, patterns, evidence, brief: briefOf(item, tool) };
}

/** Approved rules for the item's mistakes that the contract leaves nothing to do. */
async function needlessRules(
  db: Db,
  toolId: string,
  item: Item,
  contract: Contract,
): Promise<DoneItem["needless"]> {
  const rules = await loadRules(db, { toolId, status: "approved" });
  const own = { patternId: { in: item.mistakes.map(({ pattern }) => pattern) } };
  const advice = await db.prisma.rule.findMany({
    where: { toolId, type: { in: ["reject", "hint"] }, patterns: { some: own, every: own } },
    select: { id: true },
  });
  const words = item.mistakes.flatMap(({ token }) => token?.toLowerCase() ?? []);
  const commands = item.mistakes.map(({ fingerprint }) => fingerprint.command);
  return rules.flatMap((rule) => {
    const { body } = rule;
    const real = realName(body, contract);
    const needless =
      body.type === "default"
        ? item.kind === "default" &&
          words.includes(body.param.toLowerCase()) &&
          commands.includes(body.command ?? "")
        : real?.everywhere &&
          real.clause
            .toLowerCase()
            .split(" ")
            .some((word) => words.includes(word));
    const isSpent = advice.some(({ id }) => id === rule.id) && !(body.type === "reject" && body.strict);
    return needless || isSpent ? [{ id: rule.id, summary: summarizeRule(body), ...stateOf(rule) }] : [];
  });
}

export const listRedesign = verb({
  summary: "What to change in a tool itself, best first, and what its contract has by now",
  needs: "read",
  input: z.object({ tool: z.string() }),
  output: z.object({ items: z.array(itemSchema), done: z.array(doneSchema) }),
  async run({ db }, input) {
    const tool = await knownTool(db, input.tool);
    const study = await loadStudy(db, tool);
    const { contract } = study.evidence;
    const all = redesign(study);
    const done: DoneItem[] = [];
    for (const item of all) {
      if (item.done && contract)
        done.push({ ...listed(item, tool.name), needless: await needlessRules(db, tool.id, item, contract) });
    }
    const undone = all.filter((item) => !item.done);
    const open = undone.filter(
      (item) => undone.filter(({ kind }) => kind === item.kind).indexOf(item) < MAX_OF_A_KIND,
    );
    return { items: open.map((item) => listed(item, tool.name)), done };
  },
});
