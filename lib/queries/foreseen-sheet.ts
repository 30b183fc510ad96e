import { compareText } from "../calls/json.ts";
import type { Assessment, Problem } from "../rules/evidence.ts";
import type { RuleBody } from "../runtime/rule.ts";
import { FORESEEN_KEY } from "../services/rules/foreseen.ts";
import { blocks } from "../services/rules/problems.ts";
import type { RuleState } from "../services/rules/state.ts";
import { query } from "./query.ts";

export interface SheetRule extends RuleState {
  id: string;
  body: RuleBody;
  recommended: boolean;
  /** It cannot be approved beside the rules in force. */
  blocked: boolean;
  /** Why it is not recommended. */
  warning: string | null;
  absorbed: number;
}

const foreseen = (toolId: string) => ({ toolId, proposalKey: { startsWith: FORESEEN_KEY } });

/** The foreseen rules of a tool that await a decision. */
export const foreseenSheet = query(async (db, toolId: string): Promise<SheetRule[]> => {
  const rows = await db.prisma.rule.findMany({
    where: { ...foreseen(toolId), status: "proposed" },
    omit: { tally: true },
    include: { revisions: { select: { revision: true, body: true } } },
  });
  return rows
    .sort((a, b) => compareText(a.summary, b.summary))
    .flatMap(({ id, revision, recommended, absorbed, revisions, ...row }) => {
      const body = revisions.find((each) => each.revision === revision)?.body as RuleBody | undefined;
      const problems = row.problems as unknown as Problem[];
      const warning = problems[0]?.reason ?? (row.assessment as Assessment | null)?.risks[0] ?? null;
      const state = { id, status: "proposed" as const, revision, edit: null };
      return body ? { ...state, body, recommended, blocked: problems.some(blocks), warning, absorbed } : [];
    });
});

export const foreseenCounts = query(async (db, toolId: string): Promise<Partial<Record<string, number>>> => {
  const groups = await db.prisma.rule.groupBy({ by: "status", where: foreseen(toolId), _count: true });
  return Object.fromEntries(groups.map(({ status, _count }) => [status, _count]));
});

/** The tools whose sheets hold recommended rules, the fullest first. */
export const waitingSheets = query(async (db): Promise<{ id: string; name: string; rules: number }[]> => {
  const waiting = { proposalKey: { startsWith: FORESEEN_KEY }, status: "proposed", recommended: true };
  const tools = await db.prisma.tool.findMany({
    where: { rules: { some: waiting } },
    select: { id: true, name: true, _count: { select: { rules: { where: waiting } } } },
  });
  return tools
    .map(({ _count, ...tool }) => ({ ...tool, rules: _count.rules }))
    .sort((a, b) => b.rules - a.rules);
});
