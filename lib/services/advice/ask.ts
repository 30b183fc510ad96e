import { z } from "zod";
import { parseJson } from "../../calls/json.ts";
import { estimateTokens } from "../../diagnose/tokens.ts";
import { isSanchoError, SanchoError } from "../../errors.ts";
import { storable } from "../../logs/redact.ts";
import type { RuleBody } from "../../runtime/rule.ts";
import { ruleBodySchema } from "../../runtime/schema.ts";
import { change } from "../change.ts";
import { proposeRule } from "../rules/write.ts";
import { verb } from "../verb.ts";
import { type Question, questionAbout, questionDigest } from "./question.ts";
import { askEndpoint } from "./relay.ts";

const completionSchema = z.object({
  choices: z.array(z.object({ message: z.object({ content: z.string() }) })).min(1),
  usage: z
    .object({ total_tokens: z.int32().min(0) })
    .optional()
    .catch(undefined),
});

const replySchema = z.object({
  explanation: z.string().trim().min(1).max(2000),
  rule: z.record(z.string(), z.unknown()).nullish(),
});

const unusable = (why: string): SanchoError =>
  new SanchoError("unavailable", `The model's reply was not used: ${storable(why).slice(0, 300)}.`);

async function complete(
  { adviser, text }: Question,
  timeoutMs: number,
): Promise<{ content: string; tokens: number }> {
  const request = { model: adviser.model, messages: [{ role: "user", content: text }] };
  const reply = await askEndpoint(adviser, request, timeoutMs);
  const completion = completionSchema.safeParse(parseJson(reply)).data;
  const content = completion?.choices[0]?.message.content;
  if (content === undefined) throw unusable("it is not a chat completion");
  return {
    content,
    tokens: completion?.usage?.total_tokens ?? Math.round(estimateTokens(text.length + content.length)),
  };
}

function readReply(content: string, tool: string): { explanation: string; rule: RuleBody | null } {
  // Models wrap JSON in fences and pleasantries, after thoughts that may hold drafts. Some servers drop the opening tag.
  const answer = content.replace(/^(?!\s*[{`]).*?<\/think>|^\s*<think>.*/s, "");
  const json = answer.slice(answer.indexOf("{"), answer.lastIndexOf("}") + 1);
  const reply = replySchema.safeParse(parseJson(json)).data;
  if (!reply) throw unusable("it is not the JSON object that was asked for");
  const explanation = storable(reply.explanation);
  if (!reply.rule) return { explanation, rule: null };
  // Whatever it says, the rule is for this tool, and tells its callers what it does.
  const { silent: _silent, ...fields } = reply.rule;
  const rule = ruleBodySchema.safeParse({ ...fields, tool });
  if (rule.success) return { explanation, rule: rule.data };
  const [issue] = rule.error.issues;
  throw unusable(
    `its rule is not valid (${[issue?.path.join("."), issue?.message].filter(Boolean).join(": ")})`,
  );
}

export const askAdvice = verb({
  summary:
    "Send the previewed text to the model; a rule that it suggests is backtested and left as a proposal",
  needs: "decide",
  input: z.object({
    id: z.string(),
    /** From the preview, so that nothing is sent that nobody has seen. */
    digest: z.string(),
    timeoutMs: z.int().min(100).max(300_000).default(60_000),
  }),
  output: z.object({ explanation: z.string(), ruleId: z.string().nullable() }),
  async run(context, { id, digest, timeoutMs }) {
    const question = await questionAbout(context.db, id);
    if (questionDigest(question) !== digest)
      throw new SanchoError("conflict", "The text has changed since you read it; look at it again.");
    const started = Date.now();
    const spent = { patternId: id, model: question.adviser.model, tokens: 0, durationMs: 0 };
    const record = (
      outcome: { explanation: string; ruleId: string | null } | { error: string },
    ): Promise<void> =>
      change(context, async (db, audit) => {
        await db.prisma.advice.create({ data: { ...spent, ...outcome } });
        audit("pattern.ask_model", id, { model: spent.model });
      });
    try {
      const { content, tokens } = await complete(question, timeoutMs).finally(() => {
        spent.durationMs = Date.now() - started;
      });
      spent.tokens = tokens;
      const { explanation, rule } = readReply(content, question.tool);
      const proposed = rule && (await proposeRule(context, { rule, patterns: [id], origin: "model" }));
      const advice = { explanation, ruleId: proposed?.id ?? null };
      await record(advice);
      return advice;
    } catch (error) {
      if (isSanchoError(error)) await record({ error: error.message });
      throw error;
    }
  },
});
