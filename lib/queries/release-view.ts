import type { Contract } from "../runtime/contract.ts";
import type { Rule } from "../runtime/rule.ts";
import { diffRules, type ReleaseDiff } from "../services/releases/diff.ts";
import { planRollback } from "../services/releases/rollback-plan.ts";
import { bundleOf, currentRelease } from "../services/releases/stored.ts";
import { type RuleState, stateOf } from "../services/rules/state.ts";
import { query } from "./query.ts";
import type { ReleaseRow } from "./release-list.ts";

export interface ReleaseView
  extends Pick<ReleaseRow, "number" | "author" | "note" | "rollbackOf" | "createdAt"> {
  /** The current release's number. */
  latest: number;
  rules: Rule[];
  /** Those that have rules, with most first. */
  tools: { name: string; form: Contract["form"] }[];
  /** The public key that signed it. */
  key: string | undefined;
  /** Against the release before. */
  diff: ReleaseDiff;
  rollback: RollbackView;
}

/** What rolling back to a release would do. */
export interface RollbackView {
  digest: string;
  /** To the calls, against the current release. */
  diff: ReleaseDiff;
  /** To the catalog's rules. */
  moves: { id: string; summary: string; from: RuleState; to: RuleState }[];
}

export const releaseView = query(async (db, number: number): Promise<ReleaseView | null> => {
  const release = await db.prisma.release.findUnique({ where: { number } });
  if (!release) return null;
  const before = await db.prisma.release.findUnique({ where: { number: number - 1 } });
  const latest = (await currentRelease(db)) ?? release;
  const { rules, tools, signature } = bundleOf(release);
  const known = await db.prisma.tool.findMany({
    where: { name: { in: tools.map(({ name }) => name) } },
    select: { name: true, form: true },
  });
  const count = (tool: string): number => rules.filter((rule) => rule.tool === tool).length;
  const formOf = (tool: string): Contract["form"] =>
    known.find(({ name }) => name === tool)?.form === "json" ? "json" : "argv";
  const { digest, moves } = await planRollback(db, number);
  const { bundle, ...facts } = release;
  return {
    ...facts,
    latest: latest.number,
    rules,
    tools: tools
      .filter(({ name }) => count(name) > 0)
      .sort((a, b) => count(b.name) - count(a.name))
      .map(({ name, contract }) => ({ name, form: contract?.form ?? formOf(name) })),
    key: signature?.key,
    diff: diffRules(before ? bundleOf(before).rules : [], rules),
    rollback: {
      digest,
      diff: diffRules(bundleOf(latest).rules, rules),
      moves: moves.map(({ rule, to }) => ({ id: rule.id, summary: rule.summary, from: stateOf(rule), to })),
    },
  };
});
