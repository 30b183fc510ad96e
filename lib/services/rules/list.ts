import { z } from "zod";
import { summarizeRule } from "../../rules/describe.ts";
import type { Assessment } from "../../rules/evidence.ts";
import type { RuleBody } from "../../runtime/rule.ts";
import { ruleBodySchema } from "../../runtime/schema.ts";
import { pageInput, pageOf, readCursor, toPage } from "../page.ts";
import { verb } from "../verb.ts";
import { isForeseen } from "./foreseen.ts";
import { EDIT_STATUSES, RULE_STATUSES } from "./state.ts";

const listedRevision = {
  recommended: z.boolean(),
  summary: z.string(),
  revision: z.number(),
  absorbed: z.number(),
  tokensSaved: z.number(),
  risks: z.array(z.string()),
  rule: ruleBodySchema,
};

const listedRule = z.object({
  id: z.string(),
  type: z.string(),
  tool: z.string(),
  status: z.enum(RULE_STATUSES),
  foreseen: z.boolean().describe("Proposed from a contract, with no mistake to rest on"),
  ...listedRevision,
  edit: z
    .object({ status: z.enum(EDIT_STATUSES), ...listedRevision })
    .nullable()
    .describe("Another revision of an approved rule. The other fields are of the one in force"),
});

export const listRules = verb({
  summary: "Rules, those that would save most first",
  needs: "read",
  input: z.object({ ...pageInput, status: z.enum(RULE_STATUSES).optional(), tool: z.string().optional() }),
  output: pageOf(listedRule),
  async run({ db }, { cursor, limit, status, tool }) {
    const after = readCursor(cursor);
    const rows = await db.prisma.rule.findMany({
      where: {
        status,
        tool: tool ? { name: tool } : undefined,
        OR: [{ tokensSaved: { lt: after.rank } }, { tokensSaved: after.rank, id: { gt: after.id } }],
      },
      omit: { tally: true, problems: true },
      include: { tool: { select: { name: true } }, edit: true, revisions: true },
      orderBy: [{ tokensSaved: "desc" }, { id: "asc" }],
      take: limit + 1,
    });
    const listed = rows.map((row) => {
      const describe = (of: Pick<typeof row, "status" | "recommended" | "revision" | "assessment">) => {
        const { status, recommended, revision } = of;
        const { backtest, risks = [] } = (of.assessment ?? {}) as Partial<Assessment>;
        const body = row.revisions.find((each) => each.revision === revision)?.body as object;
        const rule = { ...body, tool: row.tool.name } as RuleBody;
        const { absorbed = 0, tokensSaved = 0 } = backtest ?? {};
        return {
          status,
          recommended,
          summary: summarizeRule(rule),
          revision,
          absorbed,
          tokensSaved,
          risks,
          rule,
        };
      };
      const { id, type, absorbed, tokensSaved, edit } = row;
      return {
        id,
        type,
        tool: row.tool.name,
        foreseen: isForeseen(row),
        ...describe(row),
        absorbed,
        tokensSaved,
        edit: edit && describe(edit),
      };
    });
    return toPage(listed as z.output<typeof listedRule>[], limit, (row) => [row.tokensSaved, row.id]);
  },
});
