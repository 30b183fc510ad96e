import { createHmac } from "node:crypto";
import { expect, test } from "vitest";
import { sql } from "../../db/sql.ts";
import { onEachDatabase } from "../../testing/database.ts";
import { firstRelease, LONG_AGO, logged, mockServer } from "../../testing/releases.ts";
import { deliverWebhooks } from "./deliver.ts";

onEachDatabase("the webhook", (sancho) => {
  const deliver = () => deliverWebhooks(sancho.db);
  const soon = () => Date.now() + 1000;

  test("announces new and regressed patterns once, in one signed message, and never a backfill", async () => {
    await firstRelease(sancho);
    const hook = await mockServer((response) => response.end("ok"));
    const { secret } = await sancho.api("PUT /webhook", {
      url: `${hook.url}/T1/secret`,
      dashboardUrl: hook.url,
    });
    await sancho.send([logged("desk list --old", LONG_AGO), logged("desk list --undated", null)]);
    await deliver();
    expect(hook.requests).toEqual([]);

    await sancho.send([
      logged("desk list --status open", soon(), { release: 1 }),
      logged("desk list --wide", soon()),
      logged("desk list --state '<!channel>'", soon(), {
        exitCode: 2,
        output:
          "desk list: error: argument --state: invalid choice: '<!channel>' (choose from 'open', 'done')",
      }),
    ]);
    await Promise.all([deliver(), deliver()]);
    await deliver();
    expect(hook.requests).toHaveLength(1);
    const [{ headers, body }] = hook.requests;
    const signed = `${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${body}`;
    const signature = createHmac("sha256", Buffer.from(secret.slice(6), "base64"))
      .update(signed)
      .digest("base64");
    expect(headers["webhook-signature"]).toBe(`v1,${signature}`);
    const { text, patterns } = JSON.parse(body);
    expect(patterns.map(({ status }) => status)).toEqual(["regressed", "new", "new"]);
    expect(text).toMatch(
      /^Sancho: 1 regressed pattern and 2 new patterns\n• <http:.+\|Regressed>: `desk list --status`/,
    );
    expect(text).toContain("&lt;!channel&gt;");
    expect(JSON.stringify(await sancho.api("GET /webhook"))).not.toMatch(/secret|whsec/);
  });

  test("tries again later under the same id, and follows no redirect", async () => {
    const hook = await mockServer((response, count) =>
      response.writeHead([500, 307, 200][count - 1], { location: "/elsewhere" }).end(),
    );
    await sancho.api("PUT /webhook", { url: hook.url });
    await sancho.send([logged("desk list --wide", soon())]);
    const waits = [];
    for (const error of [/answered 500/, /redirect/]) {
      await deliver();
      await deliver();
      expect((await sancho.api("GET /webhook")).deliveries).toMatchObject([
        { status: "waiting", error: expect.stringMatching(error) },
      ]);
      waits.push(((await sancho.db.prisma.announcement.findFirst()).dueAt - Date.now()) / 1000);
      await sancho.db.run(sql`UPDATE outbox SET due_at = now() - interval '1 s'`);
    }
    await deliver();
    expect(waits.map((wait) => Math.ceil(wait / 30 - 0.1))).toEqual([1, 2]);
    expect(hook.requests.map(({ url }) => url)).toEqual(["/", "/", "/"]);
    expect(new Set(hook.requests.map(({ headers }) => headers["webhook-id"])).size).toBe(1);
    expect((await sancho.api("GET /webhook")).deliveries).toMatchObject([
      { status: "delivered", attempts: 3 },
    ]);
  });

  test("only an admin sets its address, which must be HTTP", async () => {
    const architect = { id: "a", name: "Ana", permissions: ["read", "triage", "decide"] };
    await expect(sancho.api("PUT /webhook", { url: "http://localhost/" }, architect)).rejects.toThrow(
      "Ana may not",
    );
    await expect(sancho.api("PUT /webhook", { url: "not an address" })).rejects.toThrow("starts with http");
  });
});
