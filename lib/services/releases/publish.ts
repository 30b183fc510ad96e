import { z } from "zod";
import { SanchoError } from "../../errors.ts";
import { blocks, problemsOfAll } from "../rules/problems.ts";
import { loadContracts } from "../tools/contracts.ts";
import { verb } from "../verb.ts";
import { draftBundle, draftDigest } from "./draft-bundle.ts";
import { publishedSchema, saveRelease } from "./save.ts";

export const publishRelease = verb({
  summary: "Publish the approved rules under the next number",
  needs: "decide",
  input: z.object({
    note: z.string().trim().max(5000).default(""),
    digest: z.string().optional().describe("The draft's, as it was reviewed"),
  }),
  output: publishedSchema,
  async change({ db, audit, actor }, { note, digest }) {
    const bundle = await draftBundle(db);
    if (digest !== undefined && digest !== draftDigest(bundle)) {
      throw new SanchoError(
        "conflict",
        "Nothing was published, because the draft has changed since you saw it. Review it again.",
      );
    }
    const contracts = await loadContracts(db);
    const problem = problemsOfAll(bundle.rules, contracts).find(blocks);
    if (problem) {
      throw new SanchoError(
        "conflict",
        `Nothing was published, because of ${problem.rules.join(" and ")}. ${problem.reason}`,
      );
    }
    audit("release.publish", String(bundle.release), { rules: bundle.rules.length });
    return saveRelease(db, bundle, { author: actor.name, note });
  },
});
