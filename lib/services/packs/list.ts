import { z } from "zod";
import type { Db } from "../../db/db.ts";
import { sql } from "../../db/sql.ts";
import { groupBy } from "../../memo.ts";
import { shippedPacks } from "../../packs/packs.ts";
import { fatesOf, savingsOf } from "../../packs/savings.ts";
import type { ToolEvidence } from "../../rules/evidence.ts";
import type { Rule } from "../../runtime/rule.ts";
import { isCued } from "../../runtime/sources.ts";
import type { StoredMistake } from "../diagnosis/stored-mistake.ts";
import { patternTitles } from "../patterns/detail.ts";
import { verb } from "../verb.ts";

const listedPack = z.object({
  name: z.string(),
  summary: z.string(),
  rules: z.number(),
  added: z.boolean().describe("The catalog holds all of its rules, whatever was decided about them"),
  matches: z.number().describe("Stored mistakes that it would have absorbed or answered"),
  absorbed: z.number(),
  answered: z.number(),
  retriesSaved: z.number(),
  tokensSaved: z.number(),
  patterns: z
    .array(z.object({ id: z.string(), title: z.string(), matches: z.number() }))
    .describe("Those that hold the matches, most first"),
});

/** The mistakes of the tools that the rules rewrite, and those with an error that a hint waits for. */
async function loadCandidates(db: Db, rules: Rule[]): Promise<[ToolEvidence[], Set<string>]> {
  const names = rules.flatMap(({ type, tool }) => (type === "hint" ? [] : tool));
  const errors = await db.rows<{ error: string | null }>(sql`
    SELECT DISTINCT detail->>'error' AS error FROM mistakes`);
  const cued = errors.flatMap(({ error }) =>
    error && rules.some((rule) => rule.type === "hint" && isCued(rule, error)) ? error : [],
  );
  const rows = await db.rows<{
    tool: string;
    pattern: string;
    session: string;
    failed: boolean;
    detail: StoredMistake;
  }>(sql`
    SELECT t.name AS tool, m.pattern_id AS pattern, m.session_id AS session, c.status = 'failed' AS failed, m.detail
    FROM mistakes m JOIN tools t ON t.id = m.tool_id JOIN calls c ON c.id = m.call_id
    WHERE m.detail IS NOT NULL AND m.caused_by IS NULL
      AND (t.name = ANY(${names}) OR m.detail->>'error' = ANY(${cued}))`);
  const tools = [...groupBy(rows, ({ tool }) => tool)].map(([tool, own]) => {
    const mistakes = own.map(({ pattern, session, detail }) => ({ ...detail, pattern, session }));
    return { tool, contract: null, mistakes, working: [] };
  });
  return [tools, new Set(rows.flatMap(({ failed, detail }) => (failed ? detail.call : [])))];
}

/** Which of these rules the catalog holds. */
export async function heldIds(db: Db, rules: Rule[]): Promise<Set<string>> {
  const where = { id: { in: rules.map(({ id }) => id) } };
  return new Set((await db.prisma.rule.findMany({ where, select: { id: true } })).map(({ id }) => id));
}

export const listPacks = verb({
  summary: "The packs that ship with Sancho, with what each would have done to the stored mistakes",
  needs: "read",
  input: z.object({}),
  output: z.object({ items: z.array(listedPack) }),
  async run({ db }) {
    const all = shippedPacks().flatMap(({ rules }) => rules);
    const [tools, failed] = await loadCandidates(db, all);
    const held = await heldIds(db, all);
    const packs = shippedPacks().map((pack) => {
      const fates = fatesOf(pack.rules, tools, failed);
      return { ...pack, fates, byPattern: groupBy(fates.keys(), ({ pattern }) => pattern) };
    });
    const titles = await patternTitles(
      db,
      packs.flatMap(({ byPattern }) => [...byPattern.keys()]),
    );
    const items = packs.map(({ name, summary, rules, fates, byPattern }) => ({
      name,
      summary,
      rules: rules.length,
      added: rules.every(({ id }) => held.has(id)),
      ...savingsOf(fates),
      patterns: [...byPattern]
        .map(([id, { length }]) => ({ id, title: titles.get(id) ?? id, matches: length }))
        .sort((a, b) => b.matches - a.matches || a.title.localeCompare(b.title)),
    }));
    return { items: items.sort((a, b) => b.matches - a.matches) };
  },
});
