import { z } from "zod";
import { requestOf, shellInvocations } from "../../calls/invocation.ts";
import type { Json } from "../../calls/json.ts";
import { decide } from "../../runtime/decide.ts";
import type { RuntimeCall } from "../../runtime/decision.ts";
import { hintsFor } from "../../runtime/hints.ts";
import type { Rule } from "../../runtime/rule.ts";
import { loadDirectory } from "../tools/directory.ts";
import { verb } from "../verb.ts";
import { draftBundle } from "./draft-bundle.ts";

const callSchema = z.union([
  z.object({ line: z.string().min(1).max(100_000) }),
  z.object({
    tool: z.string().regex(/^[^/]+\/./s, "Name it as SERVER/NAME"),
    input: z.unknown() as z.ZodType<Json, Json>,
  }),
]);

export const decideCall = verb({
  summary: "Decide a call under the approved rules, and check the result against the contract; nothing runs",
  needs: "read",
  input: z.object({ call: callSchema }),
  output: z.object({
    outcome: z.enum(["pass", "rewrite", "reject"]),
    call: callSchema,
    notes: z.array(z.string()),
    message: z.string().nullable(),
    faults: z.string().nullable().describe("What the contract finds wrong with the call as it would run"),
    hasContract: z.boolean(),
  }),
  async run({ db }, { call }) {
    const decision = decide<RuntimeCall & typeof call>(await draftBundle(db), call);
    const ran = "line" in decision ? { line: decision.line } : { tool: decision.tool, input: decision.input };
    const names =
      "line" in call
        ? shellInvocations(call.line).map((each) => (requestOf(each) ?? each).tool)
        : call.tool.split("/", 1);
    const directory = await loadDirectory(db);
    // A `forgive` rule brings its tool's whole contract, and the complete answer.
    const judges = names.map(
      (name): Rule => ({ id: name, revision: 0, type: "forgive", tool: directory(name).name }),
    );
    const judging = await draftBundle(db, judges);
    const { outcome, notes, message } = decision;
    const faults = hintsFor(judging, ran, "").map(({ advice }) => advice);
    const hasContract = judging.tools.some(({ contract }) => contract);
    return { outcome, call: ran, notes, message, faults: faults.join(" ") || null, hasContract };
  },
});
