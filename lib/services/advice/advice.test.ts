import { expect, test } from "vitest";
import { onOneDatabase } from "../../testing/database.ts";
import { LONG_AGO, logged, mockServer, patternOf } from "../../testing/releases.ts";

const completion = (content) =>
  JSON.stringify({ choices: [{ message: { content } }], usage: { total_tokens: 321 } });

onOneDatabase("a model's advice", (sancho) => {
  async function setUp(answer) {
    await sancho.send([logged("desk list bluebird --sideways", LONG_AGO)]);
    const { id } = await patternOf(sancho, "--sideways");
    await expect(sancho.api("GET /patterns/{id}/advice/preview", { id })).rejects.toThrow(
      "Model advice is off",
    );
    const model = await mockServer(answer);
    await sancho.api("PATCH /settings", { redactTerms: ["bluebird"] });
    await sancho.api("PUT /adviser", { baseUrl: `${model.url}/v1`, model: "mock-1", key: "the-key" });
    const { text, digest } = await sancho.api("GET /patterns/{id}/advice/preview", { id });
    return {
      id,
      model,
      text,
      ask: (more) => sancho.api("POST /patterns/{id}/advice", { id, digest, ...more }),
    };
  }

  test("sends only the previewed text, and leaves a backtested proposal that is not recommended", async () => {
    const rule = { type: "ignore", tool: "rm", param: "--sideways" };
    const reply = `<think>Perhaps {"rule": null}.</think>Gladly:\n\`\`\`json\n${JSON.stringify({ explanation: "It is cosmetic.", rule })}\n\`\`\``;
    const { model, text, ask } = await setUp((response) => response.end(completion(reply)));
    expect(text).toContain("unknown option '--sideways'");
    expect(text).not.toContain("bluebird");
    await expect(ask({ digest: "unseen" })).rejects.toThrow("look at it again");
    expect(model.requests).toEqual([]);

    const { ruleId } = await ask();
    expect(model.requests).toMatchObject([
      { url: "/v1/chat/completions", headers: { authorization: "Bearer the-key" } },
    ]);
    expect(JSON.parse(model.requests[0].body).messages).toEqual([{ role: "user", content: text }]);
    expect(
      await sancho.db.prisma.rule.findUnique({ where: { id: ruleId }, include: { tool: true } }),
    ).toMatchObject({
      tool: { name: "desk" },
      origin: "model",
      status: "proposed",
      recommended: false,
      absorbed: 1,
    });
    await sancho.api("POST /rules/approve", { ids: [ruleId] });
    await expect(ask()).rejects.toThrow("needs no model");
    const settings = await sancho.api("GET /adviser");
    expect(settings.usage).toMatchObject({ settled: 1, settledWithoutModel: 0, calls: 1, tokens: 321 });
    expect(JSON.stringify(settings)).not.toContain("the-key");
  });

  test("a bad or late reply is explained and counted, and proposes nothing", async () => {
    const replies = [
      [(response) => response.end("<html>"), "not a chat completion"],
      [(response) => response.end(completion("I cannot say.")), "not the JSON object"],
      [
        (response) => response.end(completion('{"explanation":"x","rule":{"type":"eval"}}')),
        "rule is not valid",
      ],
      [(response) => response.writeHead(401).end(), "answered 401"],
      [(response) => response.end("x".repeat(1_100_000)), "over 1 MB"],
      [() => {}, "no answer came in 0.2 s", { timeoutMs: 200 }],
    ];
    const { ask } = await setUp((response, count) => replies[count - 1][0](response));
    for (const [, message, more] of replies) await expect(ask(more)).rejects.toThrow(message);
    expect(await sancho.db.prisma.rule.count({ where: { origin: "model" } })).toBe(0);
    expect((await sancho.api("GET /adviser")).usage).toMatchObject({ calls: 6, failed: 6, patternsAsked: 1 });
  });

  test("the key is not handed to another endpoint", async () => {
    const { model } = await setUp(() => {});
    const keeps = async (baseUrl) => {
      await sancho.api("PUT /adviser", { baseUrl, model: "mock-2" });
      return (await sancho.api("GET /adviser")).adviser.hasKey;
    };
    expect([await keeps(`${model.url}/v1`), await keeps(`${model.url}/other`)]).toEqual([true, false]);
  });
});
