import { expect, test } from "vitest";
import { sql } from "../db/sql.ts";
import { join } from "../services/team/join.ts";
import { limitGuesses } from "../services/team/limits.ts";
import { createAdmin } from "../services/team/people.ts";
import { onOneDatabase } from "../testing/database.ts";
import { LONG_AGO, logged } from "../testing/releases.ts";
import { ADMIN, codeOf, PASSWORD } from "../testing/team.ts";
import { errorResponse } from "./respond.ts";
import { openGate } from "./server/gate.ts";

const URL = "http://localhost:4747";

const answerTo = (work) => work.then(() => new Response(), errorResponse);

onOneDatabase("what the API refuses", (sancho) => {
  const addAdmin = (email, name) => createAdmin(sancho.context, { email, name, password: PASSWORD });
  async function aPattern() {
    await sancho.send([logged("desk list --status open", LONG_AGO)]);
    return (await sancho.catalog())[0].id;
  }

  test("a value that Postgres cannot hold is invalid", async () => {
    const id = await aPattern();
    for (const [route, input] of [
      ["POST /patterns/{id}/comments", { id, body: "a\0b" }],
      ["GET /patterns", { tool: "\0" }],
      ["GET /imports/{id}", { id: "\0" }],
      ["POST /patterns/review", { ids: [id], review: "snoozed", until: "0000-01-01T00:00:00Z" }],
    ])
      expect((await answerTo(sancho.api(route, input))).status, route).toBe(400);
  });

  test("Retry-After is what is left of the minute", async () => {
    await limitGuesses(sancho.db, ADMIN);
    await sancho.db.run(sql`UPDATE rate_limits SET count = 10, since = now() - interval '20 seconds'`);
    const { status, headers } = await answerTo(limitGuesses(sancho.db, ADMIN));
    expect(status).toBe(429);
    expect(Number(headers.get("retry-after"))).toSatisfy((seconds) => seconds > 30 && seconds <= 40);
  });

  test("a name stands for one person, and a pattern goes only to a member", async () => {
    const ids = [await aPattern()];
    await addAdmin(ADMIN, "Ada");
    for (const name of ["ADA", "Owner"])
      await expect(addAdmin("other@example.com", name)).rejects.toMatchObject({ code: "conflict" });
    const code = codeOf((await sancho.api("POST /invitations", { email: "bo@example.com" })).link);
    const credential = { providerId: "oidc", accountId: "bo" };
    await expect(join(sancho.db, code, "ada", credential)).rejects.toMatchObject({ code: "conflict" });
    const assign = () => sancho.api("POST /patterns/assign", { ids, assignee: "bo" });
    await expect(assign()).rejects.toMatchObject({ code: "invalid" });

    await join(sancho.db, code, "Bo", credential);
    await assign();
    const { pattern, user } = sancho.db.prisma;
    expect((await pattern.findFirst()).assignee).toBe("Bo");
    await sancho.api("DELETE /people/{id}", { id: (await user.findFirst({ where: { name: "Bo" } })).id });
    expect((await pattern.findFirst()).assignee).toBe(null);
  });

  test("someone who is signed in gets 503 while the database is away", async () => {
    await addAdmin(ADMIN, "Ada");
    let away = false;
    const fragile = (target) =>
      new Proxy(target, {
        get(_, key) {
          if (away) throw new Error("connect ECONNREFUSED");
          return target[key];
        },
      });
    const database = fragile({ ...sancho.db, prisma: fragile(sancho.db.prisma) });
    const gate = openGate({ database, config: {}, url: URL, wake() {} });
    const body = JSON.stringify({ email: ADMIN, password: PASSWORD });
    const signedIn = await gate.authenticate(new Request(URL, { method: "POST", body }), "sign-in");
    const headers = new Headers({ cookie: signedIn.headers.getSetCookie()[0].split(";")[0] });
    expect((await gate.contextFor(headers)).actor.name).toBe("Ada");
    away = true;
    expect((await answerTo(gate.contextFor(headers))).status).toBe(503);
  });
});
