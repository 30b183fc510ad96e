import { z } from "zod";
import { SanchoError } from "../../errors.ts";
import { putStates } from "../rules/put-states.ts";
import { verb } from "../verb.ts";
import { planRollback } from "./rollback-plan.ts";
import { publishedSchema, saveRelease } from "./save.ts";
import { bundleOf, requireRelease } from "./stored.ts";

export const releaseNumberSchema = z.coerce.number<number | string>().pipe(z.int32().min(1));

export const rollBack = verb({
  summary:
    "Publish an earlier release's rules under a new number; rules released since are retired, and edits declined",
  needs: "decide",
  input: z.object({
    number: releaseNumberSchema,
    note: z.string().trim().max(5000).default(""),
    current: z.int().optional().describe("The release that was current when you looked"),
    digest: z.string().optional().describe("Of what the release's page said would happen to the rules"),
  }),
  output: publishedSchema,
  async change({ db, audit, actor }, { number, note, current, digest }) {
    const earlier = await requireRelease(db, number);
    const { release, moves, ...plan } = await planRollback(db, number);
    const refusal = (why: string): SanchoError =>
      new SanchoError(
        "conflict",
        `Nothing was rolled back, because ${why} since you looked. Review it again.`,
      );
    if (current !== undefined && current !== release - 1)
      throw refusal(`${(await requireRelease(db)).author} has published release ${release - 1}`);
    if (digest !== undefined && digest !== plan.digest) throw refusal("one of its rules has changed");
    await putStates(db, moves);
    for (const { rule, to } of moves)
      audit("rule.roll_back", rule.id, { status: to.status, revision: rule.revision, release });
    audit("release.roll_back", String(release), { to: number });
    return saveRelease(
      db,
      { ...bundleOf(earlier), release },
      { author: actor.name, note, rollbackOf: number },
    );
  },
});
